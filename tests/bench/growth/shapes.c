#include "shapes.h"

#include <stddef.h>

#define YAML "\ff.yaml\nkartwit: 1\n"
#define CHECK "check --load-only f.yaml"
#define IDLE "actions: {idle: {score: 0.5}}\n"
#define TEN(text) text text text text text text text text text text
#define LONG "a_name_that_is_nearly_as_long_as_a_suggestion_may_be_"
#define ROWS                                                                                                 \
    YAML "inputs: {x: {range: [0, 9]}}\nactions: {a: {score: {input: x}}, b: {score: 0.5}}\n\fr.csv\nx\n"
#define SCORE "score f.yaml --inputs r.csv"
#define RECORD SCORE " --dump d.jsonl;"
#define ROAD YAML "width: 10\npoints:\n"
#define OCTAGON "\ft.csv\n80,0,20\n57,57,20\n0,80,20\n-57,57,20\n-80,0,20\n-57,-57,20\n0,-80,20\n57,-57,20\n"
#define LOG OCTAGON "\fl.csv\ntime_ms,x,y\n"
#define LEARN "learn t.csv l.csv -o s.yaml"
#define LINES                                                                                                \
    "\ft.geojson\n{\"type\":\"Feature\",\"properties\":{\"width\":9},\"geometry\":{\"type\":"                \
    "\"MultiLineString\",\"coordinates\":["
#define GPX "\ft.gpx\n<gpx><trk><trkseg>\n"
#define GPX_END "</trkseg></trk></gpx>"
/* Builds the track and stops at the missing log, so that no racing line is measured. */
#define READ(file) "learn " file " none.csv --width 9 -o s.yaml"
#define RACE OCTAGON YAML "track: t.csv\n"
#define DUMP "\fd.jsonl\n{\"type\":\"header\",\"kartwit\":1,\"agents\":[],\"behaviours\":["
#define QUADS "\fquads.xml\n<quads>\n"
#define QUAD "<quad p0=\"0 0 #0\" p1=\"9 0 #0\" p2=\"9 0 %0\" p3=\"0 0 %0\"/>\n"
#define WAY_BACK "<quad p0=\"`0 0 `0\" p1=\"`0 0 `9\" p2=\"`0 0 9\" p3=\"`0 0 0\"/></quads>"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the parts are joined from macros */
/* clang-format off */
const shape GROWING[] = {
    {"yaml: keys in a map", 240000, CHECK, "unknown key", {YAML "top_speed: 9\n", "k#: 1\n"}},
    {"yaml: anchors", 120000, CHECK, "cannot be a list", {YAML "top_speed:\n", "- &a# 1\n- *a#\n"}},
    {"yaml: lines above 100 errors", 15000000, CHECK, "unknown input",
     {YAML, "\n", "actions: {a: {score: {sum: [" TEN(TEN("{input: x},")) "]}}}"}},
    {"yaml: columns before 100 errors", 15000000, CHECK, "unknown input",
     {YAML "actions: {a: {score: {sum: [", " ", TEN(TEN("{input: x},")) "]}}}"}},

    {"behaviour: actions", 1000, CHECK, NULL,
     {YAML "inputs: {x: flag}\nactions:\n", "  a#: {score: {input: x, weight: #}, cooldown: 1}\n"}},
    {"behaviour: inputs", 1000, CHECK, NULL,
     {YAML "inputs:\n", "  x#: {range: [0, 1], smooth: 1}\n", "actions: {a: {score: {sum: [", "{input: x#},", "]}}}"}},
    {"behaviour: parameters", 1000, CHECK, NULL,
     {YAML "params:\n", "  p#: 1\n", "actions: {a: {score: {sum: [", "$p#,", "]}}}"}},
    {"behaviour: trees and curves", 1000, CHECK, NULL,
     {YAML "curves:\n", "  c#: {power: #}\n", "trees:\n", "  t#: {value: 0.5, curve: c#}\n",
      "actions: {a: {score: {sum: [", "{use: t#},", "]}}}"}},
    {"behaviour: nodes", 1000, CHECK, NULL,
     {YAML "inputs: {x: flag}\nactions:\n", "  a#: {score: {sum: [" TEN("{input: x, weight: #},"
      "{input: x, weight: 0.#}, {input: x, to: [0, #]}, {input: x, to: [1, %]}, #, 0.#,") "]}}\n"}},
    {"behaviour: filtered nodes", 1000, CHECK, NULL,
     {YAML "inputs: {x: flag}\nactions:\n", "  a#: {score: {sum: [" TEN("{input: x, smooth: #}, {input: x, smooth: #, weight: 2},") "]}}\n"}},
    {"behaviour: manoeuvres", 1000, CHECK, NULL,
     {YAML "manoeuvres:\n", "  m#: {}\n", "actions:\n", "  a#: {score: #, do: m#}\n"}},
    {"behaviour: categories and tests", 1000, CHECK, NULL,
     {YAML "inputs: {x: {categories: [", "c#,", "]}}\nactions:\n",
      "  a#: {score: {sum: [" TEN("{input: x, is: [" TEN("c#,") "]},") "]}}\n"}},
    {"behaviour: a tree's text and uses", 7000, CHECK, NULL,
     {YAML "trees: {t: 0.", "5", "}\nactions: {a: {score: {sum: [", "{use: t},", "]}}}"}},
    {"behaviour: steps and goals", 1000, CHECK, NULL,
     {YAML "steps:\n", "  s#: {needs: f#, gives: f%}\n", "actions:\n", "  a#: {score: #, goal: f#}\n"}},
    {"behaviour: expectations", 1000, CHECK, NULL,
     {YAML IDLE "expect:\n", "  - {wins: idle, seconds: 10}\n"}},
    {"behaviour: extends", 60, "check f1.yaml", NULL,
     {"", "\ff#.yaml\nkartwit: 1\nextends: f%.yaml\nactions: {a#: {score: {sum: [" TEN(TEN("#,")) "]}}}\n",
      "\ff`.yaml\nkartwit: 1\n" IDLE}},
    {"behaviour: patches", 1000, CHECK, NULL,
     {"\fb.yaml\nkartwit: 1\nactions:\n", "  a#: {score: {sum: [" TEN("1,") "{name: n, value: 1}]}}\n",
      YAML "extends: b.yaml\nactions:\n", "  a#: {nodes: {n: #}}\n"}},
    {"behaviour: misspelt inputs", 1000, CHECK, "did you mean",
     {YAML "inputs:\n", "  " LONG "#: flag\n", "actions:\n", "  a#: {score: {input: " LONG "x#}}\n"}},
    {"behaviour: misspelt expectations", 1000, CHECK, "did you mean",
     {YAML IDLE "inputs:\n", "  " LONG "#: flag\n", "expect:\n- wins: idle\n  given:\n", "    " LONG "x#: 1\n"}},

    {"plan: atoms", 4000, "plan f.yaml --state f1 --goal f2", NULL,
     {YAML "steps:\n", "  s#: {needs: f#, gives: f%}\n"}},
    {"plan: steps", 16000, "plan f.yaml --state a --goal b", NULL,
     {YAML "steps:\n", "  s#: {needs: a, gives: b, cost: #}\n"}},

    {"track: length", 50000, "check --load-only t.csv", NULL, {"\ft.csv\n", "@,10\n"}},
    {"track: length, with its racing line", 199000, "check t.csv", NULL, {"\ft.csv\n", "@,10\n"}},
    {"track: CSV points", 250000, "check --load-only t.csv", NULL, {"\ft.csv\n", "@,100\n"}},
    {"track: YAML points", 50000, CHECK, NULL, {ROAD, "- [@]\n"}},
    {"track: roads", 120, CHECK, NULL,
     {ROAD "- [0, 0]\n- [`900, 0]\nclosed: false\nbranches:\n",
      "- points: [[#100, 0], [#150, 40], [#750, 40], [#800, 0]]\n"}},
    {"track: length and sections", 4000, CHECK, NULL,
     {YAML "width: 0.5\npoints:\n", "- [@]\n", "sections:\n", "- {from: 0, grip: 0.#1}\n"}},
    {"track: length and spots", 8000, CHECK, NULL,
     {ROAD, "- [@]\n", "spots:\n", "- {tag: t#, at: [0, 0]}\n"}},
    {"track: named points and their uses", 1000, CHECK, NULL,
     {ROAD, "- {at: [@], name: p#}\n", "sections:\n", "- {from: p#, to: p#}\n"}},
    {"track: laps of one road", 20000, "check --load-only t.csv", NULL, {"\ft.csv\n", "?,10\n"}},
    {"track: SuperTuxKart quads", 10000, "check --load-only .", NULL, {QUADS, QUAD, WAY_BACK}},
    {"import: GeoJSON points", 200000, READ("t.geojson"), "none.csv", {LINES "[", "[~],", "[~]]]}}"}},
    {"import: GeoJSON pieces", 1000, READ("t.geojson"), "none.csv",
     {LINES, "[[#e-3, 0], [%e-3, 0]],", "[[0, 0], [1e-3, 0]]]}}"}},
    {"import: GPX route", 200000, READ("t.gpx"), "none.csv", {GPX, "<trkpt ^/>\n", GPX_END}},
    {"import: GPX log", 150000, READ("t.gpx"), "none.csv", {GPX, "<trkpt ^><time>0:#</time></trkpt>\n", GPX_END}},
    {"import: borders", 50000, READ("t.csv"), "none.csv", {"\ft.csv\nleft_x,left_y,right_x,right_y\n", "#,5,#,-5\n"}},
    {"import: degrees", 200000, READ("t.csv"), "none.csv", {"\ft.csv\nlon,lat,width\n", "~,9\n"}},
    {"import: log in degrees", 240000, "learn l.csv l.csv --width 9 -o s.yaml", NULL,
     {"\fl.csv\ntime_ms,lon,lat\n", "#00,|\n"}},

    {"table: rows", 500000, SCORE, NULL, {ROWS, "#\n"}},
    {"table: inputs and columns", 1000, SCORE, NULL,
     {YAML IDLE "inputs:\n", "  x#: flag\n", "\fr.csv\n", "X #,", "\n", "yes,", "\n", "no,"}},
    {"log: rows", 1000000, LEARN, NULL, {LOG, "#00,?\n"}},
    {"ghost: rows", 1000000, CHECK, NULL, {LOG, "#00,?\n", RACE "racers: [{ghost: l.csv}]"}},
    {"style: segments", 10000, CHECK, NULL,
     {YAML "pace: 1\ntrack:\n  length: `0\n  through: [[0, 0], [1, 0], [1, 1], [0, 1]]\n  segments:\n",
      "  - {at: [#, #, #], place: [" TEN("0,") "]}\n"}},

    {"dump: lines, to export", 50000, RECORD "export d.jsonl", NULL, {ROWS, "#\n"}},
    {"dump: lines, to inspect", 50000, RECORD "inspect d.jsonl -o -", NULL, {ROWS, "#\n"}},
    {"dump: lines, to replay", 50000, RECORD "replay d.jsonl", NULL, {ROWS, "#\n"}},
    {"dump: inputs, to explain", 1000, RECORD "explain d.jsonl", NULL,
     {YAML "inputs:\n", "  x#: {range: [0, 1], default: 0.5}\n", "actions:\n", "  a#: {score: {input: x#, weight: #}}\n",
      "\fr.csv\nx1\n0\n"}},

    {"race: racers", 90000, CHECK, NULL, {RACE "racers:\n", "- {name: r#}\n"}},
    {"race: racers and their behaviour", 1000, CHECK, NULL,
     {"\fb.yaml\nkartwit: 1\n" IDLE, TEN(TEN(TEN(" "))) "\n", RACE "racers:\n", "- {behaviour: b.yaml}\n"}},
    {"race: obstacles", 10000, CHECK, NULL, {RACE "racers: [{}]\nobstacles:\n", "- {at: [?], radius: 1}\n"}},
    {NULL, 0, NULL, NULL, {NULL}},
};

const shape TOO_LARGE[] = {
    {"bytes", 40000000, "check --load-only t.csv", "32 MB", {"\ft.csv\n", "1"}},
    {"YAML bytes", 30000000, CHECK, "16 MB", {YAML, "\n"}},
    {"YAML bytes in Latin-1", 33000000, CHECK, "16 MB", {YAML, "\x80"}},
    {"brackets", 100000, CHECK, "128 deep", {YAML "a: ", "["}},
    {"values", 8000000, CHECK, "500000 values", {YAML "a: [", "1,", "]"}},
    {"keys", 500000, CHECK, "500000 values", {YAML, "k#: &a# {}\n"}},
    {"aliases", 100, CHECK, "500000 values", {YAML "a1: &a1 x\n", "a%: &a% [*a#, *a#]\n"}},
    {"columns", 16000000, "check --load-only t.csv", "4096 columns", {"\ft.csv\n", "1,"}},
    {"extends", 100, "check f1.yaml", "64 files", {"", "\ff#.yaml\nkartwit: 1\nextends: f%.yaml\n"}},
    {"an extends cycle", 1, CHECK, "in a circle", {YAML "extends: f.yaml"}},
    {"actions", 100000, CHECK, "1024 names", {YAML "actions:\n", "  a#: {score: 1}\n"}},
    {"nodes", 400000, CHECK, "65536 nodes", {YAML "actions: {a: {score: {sum: [", "1,", "]}}}"}},
    {"nodes through trees", 30, CHECK, "65536 nodes",
     {YAML "actions: {a: {score: {use: t`}}}\ntrees:\n  t1: 1\n", "  t%: {sum: [{use: t#}, {use: t#}]}\n"}},
    {"text through trees", 60000, CHECK, "values in all",
     {YAML "trees: {t: 0.", TEN(TEN("5")), "}\nactions: {a: {score: {sum: [", "{use: t},", "]}}}"}},
    {"patches", 20000, CHECK, "patches visit",
     {YAML "actions:\n  a:\n    score: {sum: [", "{name: n#, value: 1},", "]}\n    nodes: {", "n#: 1,", "}"}},
    {"state", 1000, CHECK, "each agent",
     {YAML "targets: {t: {most: 256}}\ninputs:\n", "  t.x#: {smooth: 1}\n",
      "actions: {a: {for_each: t, score: {sum: [", "{input: t.x#},", "]}}}"}},
    {"atoms", 1000000, CHECK, "4096 atoms", {YAML "steps: {s: {gives: ", "a# ", "}}"}},
    {"steps", 100000, CHECK, "16384 steps", {YAML "steps:\n", "  s#: {gives: a}\n"}},
    {"track points", 1000000, "check --load-only t.csv", "250000 rows", {"\ft.csv\n", "@,9\n"}},
    {"a million kilometres", 1, "check --load-only t.csv", "from -1e+08", {"\ft.csv\n0,0,5,5\n3e8,0,5,5\n0,3e8,5,5\n"}},
    {"track length", 250000, "check --load-only t.csv", "times their width", {"\ft.csv\n", "@,1\n"}},
    {"roads", 10000, CHECK, "127 branches", {ROAD "- [0, 0]\nbranches:\n", "- {}\n"}},
    {"sections", 100000, CHECK, "4096 sections", {ROAD, "- [@]\n", "sections: [", "{},", "]"}},
    {"spots", 50000, CHECK, "8192 spots", {ROAD, "- [@]\n", "spots:\n", "- {tag: t, point: 0}\n"}},
    {"quads", 150000, "check --load-only .", "100000 quads", {QUADS, QUAD, WAY_BACK}},
    {"XML attributes", 2500000, "check --load-only .", "tags and attributes", {"\fquads.xml\n<quads", " a#=\"\"", "/>"}},
    {"import: GeoJSON points", 370000, "check t.geojson", "250000 points", {LINES "[", "[1,2,3],", "[1,2]]]}}"}},
    {"import: GeoJSON values", 15000000, "check t.geojson", "1500000 values", {LINES, "1,", "1]}}"}},
    {"import: GeoJSON lines", 200000, "check t.geojson", "1024 lines", {LINES, "[[1,2],[3,4]],", "[]]}}"}},
    {"import: GeoJSON brackets", 1000000, "check t.geojson", "1000 deep", {LINES, "["}},
    {"import: GPX points", 330000, READ("t.gpx"), "250000 points", {GPX, "<trkpt ^/>\n", GPX_END}},
    {"import: GPX tags", 6000000, READ("t.gpx"), "tags and attributes", {GPX, "<a/>", GPX_END}},
    {"import: borders", 3000000, "check t.csv", "250000 rows", {"\ft.csv\nlx,ly,rx,ry\n", "1,2,3,4\n"}},
    {"import: places in a log", 300000, "track l.csv --width 9", "250000 places", {"\fl.csv\ntime_ms,lon,lat\n", "#00,|\n"}},
    {"import: rows of a log", 4000000, "track l.csv --width 9", "2000000 rows", {"\fl.csv\nt,lon,lat\n", "1,2,3\n"}},
    {"log rows", 4000000, LEARN, "2000000 rows", {LOG, "1,2,3\n"}},
    {"pins", 8000000, "line t.csv --pins p.csv", "1000000 rows", {OCTAGON "\fp.csv\n", "1,2\n"}},
    {"racers", 400000, CHECK, "100000 racers", {RACE "racers: [", "{},", "]"}},
    {"a dump's line", 60000000, "export d.jsonl", "48 MB", {DUMP, " "}},
    {"a dump's members", 1000000, "export d.jsonl", "256 members", {DUMP "]", ",\"k#\":1", "}\n"}},
    {"a dump's values", 20000000, "export d.jsonl", "values", {DUMP, "1,"}},
    {NULL, 0, NULL, NULL, {NULL}},
};
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-missing-comma) */
