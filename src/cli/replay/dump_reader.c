#include "cli/replay/dump_reader.h"

#include "dump/dump.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    READ_SIZE = 1 << 18,
    MOST_LINE_BYTES = 48 << 20,
    MOST_LINE_VALUES = 1500000, /* each costs cJSON about a hundred bytes */
    MOST_MEMBERS = 256,
    MOST_WORDS = 16384,               /* later ones stay codes */
    MOST_NAMES = 2 * KWIT_MOST_NAMES, /* with the built-in ones */
};

#define NOT_A_DUMP "make one with 'kartwit race TRACK --dump FILE'"

bool dump_line_is(const cJSON *line, const char *type) {
    return strcmp(json_text(line, "type"), type) == 0;
}

bool dump_reader_fail(dump_reader *reader, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)kwit_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    if (reader->line_number > 0)
        fprintf(stderr, "%s:%" PRId64 ":1: ", cli_plain(reader->path).text, reader->line_number);
    else
        fprintf(stderr, "%s: ", cli_plain(reader->path).text);
    cli_print_text(message, stderr);
    fputc('\n', stderr);
    reader->failed = true;
    return false;
}

/* ---- Lines ---- */

static bool read_more(dump_reader *reader) {
    size_t held = reader->end - reader->start;
    if (held > MOST_LINE_BYTES)
        return dump_reader_fail(reader, "the line is over %d MB long; " NOT_A_DUMP, MOST_LINE_BYTES >> 20);
    if (reader->buffer && reader->start > 0)
        memmove(reader->buffer, reader->buffer + reader->start, held);
    reader->start = 0;
    reader->end = held;
    if (held + READ_SIZE >= reader->capacity) {
        char *larger = realloc(reader->buffer, 2 * (held + READ_SIZE));
        if (!larger)
            return dump_reader_fail(reader, "out of memory");
        reader->buffer = larger;
        reader->capacity = 2 * (held + READ_SIZE);
    }
    int got = gzread(reader->file, reader->buffer + held, READ_SIZE), cause = Z_OK;
    if (got < 0) {
        (void)gzerror(reader->file, &cause);
        return dump_reader_fail(reader, "cannot read it: %s",
                                cause == Z_ERRNO ? strerror(errno) : "its gzip data are damaged");
    }
    reader->end += (size_t)got;
    reader->at_end = got == 0;
    return true;
}

/* The next line without its newline; NULL at the end. `whole` says if it had one. */
static char *next_text(dump_reader *reader, size_t *length, bool *whole) {
    reader->line_number++;
    for (size_t searched = 0;;) {
        size_t held = reader->end - reader->start;
        char *text = held > 0 ? reader->buffer + reader->start : NULL;
        const char *newline = text ? memchr(text + searched, '\n', held - searched) : NULL;
        if (newline || (reader->at_end && text)) {
            *whole = newline != NULL;
            *length = newline ? (size_t)(newline - text) : held;
            text[*length] = '\0';
            reader->start += *length + *whole;
            return text;
        }
        searched = held;
        if (reader->at_end || !read_more(reader))
            return NULL;
    }
}

/* The library starts every decision in the same way, so unwanted ones can be skipped without parsing them. */
static bool is_unwanted(const dump_reader *reader, const char *text) {
    static const char DECISION[] = "{\"type\":\"decision\",\"t\":", AGENT[] = ",\"agent\":";
    if (strncmp(text, DECISION, sizeof DECISION - 1) != 0 || !reader->header)
        return false;
    const char *after = strchr(text + sizeof DECISION - 1, ',');
    if (reader->only_agent < 0 || !after || strncmp(after, AGENT, sizeof AGENT - 1) != 0)
        return reader->only_descriptions || reader->skips_decisions;
    return strtoll(after + sizeof AGENT - 1, NULL, 10) != reader->only_agent;
}

static bool has_too_many_values(const char *text, size_t length) {
    size_t values = 0;
    for (size_t i = 0; length > MOST_LINE_VALUES && i < length; i++)
        values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    return values > MOST_LINE_VALUES;
}

/* cJSON finds a member by linear search, and the header and behaviours are searched for every record. So a
 * very wide object is refused. */
static bool has_wide_object(const cJSON *value) {
    int members = 0;
    for (const cJSON *child = value->child; child; child = child->next) {
        if ((child->string && ++members > MOST_MEMBERS) || has_wide_object(child))
            return true;
    }
    return false;
}

static cJSON *next_object(dump_reader *reader) {
    size_t length = 0;
    bool whole = false;
    const char *text;
    do
        text = next_text(reader, &length, &whole);
    while (text && (strspn(text, " \t\r") == length || (whole && is_unwanted(reader, text))));
    if (!text)
        return NULL;
    if (has_too_many_values(text, length)) {
        dump_reader_fail(reader, "the line holds over %d values; " NOT_A_DUMP, MOST_LINE_VALUES);
        return NULL;
    }
    cJSON *line = cJSON_ParseWithOpts(text, NULL, true);
    bool wide = line && has_wide_object(line);
    if (cJSON_IsObject(line) && !wide)
        return line;
    cJSON_Delete(line);
    if (wide)
        dump_reader_fail(reader, "an object here has over %d members; " NOT_A_DUMP, MOST_MEMBERS);
    else if (!reader->header && (whole || *text != '{'))
        dump_reader_fail(reader, "this is not a dump; " NOT_A_DUMP);
    else if (!reader->header)
        dump_reader_fail(reader, "the dump is cut off within its header, so nothing can be read");
    else if (whole)
        dump_reader_fail(reader, "this line is not a JSON object; remove it, or make the dump again");
    else {
        kwit_format(reader->warning, sizeof reader->warning,
                    "The dump is cut off in line %" PRId64 ". It is read up to its last whole line.",
                    reader->line_number);
        if (!reader->only_descriptions)
            fprintf(stderr, "%s: warning: %s\n", cli_plain(reader->path).text, reader->warning);
    }
    return NULL;
}

/* ---- Checks ---- */

static int count_of(const cJSON *object, const char *key) {
    const cJSON *array = json_get(object, key);
    return cJSON_IsArray(array) ? cJSON_GetArraySize(array) : -1;
}

static bool is_index(const cJSON *number, double count) {
    double value = cJSON_GetNumberValue(number);
    return value >= 0 && value < count && value == floor(value);
}

static bool has_long_list(const cJSON *behaviour) {
    bool found = count_of(behaviour, "actions") > MOST_NAMES || count_of(behaviour, "channels") > MOST_NAMES;
    for (const cJSON *list = json_first(behaviour, "lists"); list && !found; list = list->next)
        found = count_of(list, "inputs") > MOST_NAMES;
    return found;
}

static bool add_behaviour(dump_reader *reader, const cJSON *behaviour) {
    static const char *const LISTS[] = {"params",  "inputs", "lists", "channels",
                                        "actions", "nodes",  "rows",  "files"};
    for (size_t i = 0; i < KWIT_COUNT(LISTS); i++) {
        if (count_of(behaviour, LISTS[i]) < 0)
            return dump_reader_fail(reader, "a behaviour has no list '%s'; make the dump again", LISTS[i]);
    }
    if (has_long_list(behaviour))
        return dump_reader_fail(reader, "a behaviour has over %d names of one kind; " NOT_A_DUMP, MOST_NAMES);
    int32_t count = reader->behaviour_count;
    double last_id = count > 0 ? json_number(reader->behaviours[count - 1], "id") : -1;
    if (!(json_number(behaviour, "id") > last_id))
        return dump_reader_fail(reader, "the ids of the behaviours do not rise; make the dump again");
    const cJSON **larger = realloc((void *)reader->behaviours, ((size_t)count + 1) * sizeof *larger);
    if (!larger)
        return dump_reader_fail(reader, "out of memory");
    reader->behaviours = larger;
    larger[reader->behaviour_count++] = behaviour;
    return true;
}

int32_t dump_reader_behaviour(const dump_reader *reader, const cJSON *decision) {
    double id = json_number(decision, "behaviour");
    for (int32_t low = 0, high = reader->behaviour_count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        double found = json_number(reader->behaviours[middle], "id");
        if (found == id)
            return middle;
        if (found < id)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

static bool targets_fit(const cJSON *behaviour, const cJSON *decision) {
    const cJSON *list = json_first(behaviour, "lists"), *targets = json_first(decision, "lists");
    for (; list && targets; list = list->next, targets = targets->next) {
        int width = 1 + count_of(list, "inputs");
        if (!cJSON_IsArray(targets) || !(cJSON_GetArraySize(targets) <= json_number(list, "most")))
            return false;
        for (const cJSON *target = targets->child; target; target = target->next) {
            if (cJSON_GetArraySize(target) != width || !is_index(target->child, UINT32_MAX))
                return false;
        }
    }
    return true;
}

static bool check_decision(dump_reader *reader, const cJSON *decision) {
    /* Each array of a decision, and the list of its behaviour that it runs beside. */
    static const char *const PAIRS[][2] = {
        {"winners", "channels"}, {"targets", "channels"}, {"why", "channels"},  {"held", "channels"},
        {"scores", "actions"},   {"nodes", "actions"},    {"inputs", "inputs"}, {"lists", "lists"}};
    int32_t index = dump_reader_behaviour(reader, decision);
    if (index < 0)
        return dump_reader_fail(reader, "no line describes this decision's behaviour; keep the lines of type "
                                        "'behaviour' when filtering a dump");
    const cJSON *behaviour = reader->behaviours[index];
    for (size_t i = 0; i < KWIT_COUNT(PAIRS); i++) {
        if (count_of(decision, PAIRS[i][0]) != count_of(behaviour, PAIRS[i][1]))
            return dump_reader_fail(reader, "'%s' does not match the behaviour's %s; make the dump again",
                                    PAIRS[i][0], PAIRS[i][1]);
    }
    int actions = count_of(behaviour, "actions");
    for (const cJSON *winner = json_first(decision, "winners"); winner; winner = winner->next) {
        if (!cJSON_IsNull(winner) && !is_index(winner, actions))
            return dump_reader_fail(reader,
                                    "a winner is not one of the behaviour's actions; make the dump again");
    }
    return targets_fit(behaviour, decision) ||
           dump_reader_fail(reader, "a list's targets do not match the behaviour's; make the dump again");
}

static bool check_health(dump_reader *reader, const cJSON *health) {
    bool good = count_of(health, "findings") >= 0;
    for (const cJSON *finding = json_first(health, "findings"); finding && good; finding = finding->next) {
        good = cJSON_IsString(json_get(finding, "id")) && cJSON_IsString(json_get(finding, "text")) &&
               cJSON_IsString(json_get(finding, "advice"));
    }
    return good ||
           dump_reader_fail(reader, "a health report needs findings, each with its id, text and advice; "
                                    "make the dump again");
}

static bool check_line(dump_reader *reader, const cJSON *line) {
    bool is_decision = dump_line_is(line, "decision"), is_health = dump_line_is(line, "health");
    if (dump_line_is(line, "header"))
        return dump_reader_fail(reader, "a second dump starts here; split the file at this line");
    if (is_decision || is_health || dump_line_is(line, "pose") || dump_line_is(line, "event")) {
        if (!isfinite(json_number(line, "t")) || !is_index(json_get(line, "agent"), UINT32_MAX + 1.0))
            return dump_reader_fail(reader, "the record lacks its time or its agent; make the dump again");
    }
    if (is_health)
        return check_health(reader, line);
    return !is_decision || check_decision(reader, line);
}

/* ---- Words ---- */

/* The index of the first word whose code is not below this one. */
static int32_t word_index(const dump_reader *reader, double code) {
    int32_t low = 0;
    for (int32_t high = reader->word_count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (reader->words[middle]->child->valuedouble < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const cJSON *dump_reader_word(const dump_reader *reader, double code) {
    int32_t index = word_index(reader, code);
    const cJSON *found = index < reader->word_count ? reader->words[index]->child : NULL;
    return found && found->valuedouble == code ? found->next : NULL;
}

static bool gather_words(dump_reader *reader, const cJSON *owner) {
    for (const cJSON *pair = json_first(owner, "words"); pair; pair = pair->next) {
        const cJSON *code = pair->child;
        if (!cJSON_IsNumber(code) || !cJSON_IsString(code->next) || reader->word_count == MOST_WORDS ||
            dump_reader_word(reader, code->valuedouble))
            continue;
        if (!reader->words)
            reader->words = (cJSON **)calloc(MOST_WORDS, sizeof *reader->words);
        cJSON *copy = reader->words ? cJSON_Duplicate(pair, true) : NULL;
        if (!copy)
            return dump_reader_fail(reader, "out of memory");
        cJSON_AddItemToArray(reader->kept, copy);
        int32_t index = word_index(reader, code->valuedouble);
        memmove((void *)&reader->words[index + 1], (void *)&reader->words[index],
                (size_t)(reader->word_count++ - index) * sizeof *reader->words);
        reader->words[index] = copy;
    }
    return true;
}

/* ---- The reader ---- */

bool dump_reader_open(dump_reader *reader, const char *path) {
    *reader = (dump_reader){.path = path, .only_agent = -1, .kept = cJSON_CreateArray()};
    cli_input_note(path);
    reader->file = strcmp(path, "-") == 0 ? gzdopen(0, "rb") : gzopen(path, "rb");
    if (!reader->file || !reader->kept)
        return dump_reader_fail(reader, "cannot read it: %s", strerror(errno));
    reader->header = next_object(reader);
    if (!reader->header)
        return !reader->failed && dump_reader_fail(reader, "the file is empty; " NOT_A_DUMP);
    double version = json_number(reader->header, "kartwit");
    if (!dump_line_is(reader->header, "header") || isnan(version))
        return dump_reader_fail(reader,
                                "the first line is not a dump's header; keep it when filtering a dump");
    if (version != KWIT_DUMP_VERSION)
        return dump_reader_fail(
            reader, "the dump has format %g, and this release reads %d; use the release that wrote it",
            version, KWIT_DUMP_VERSION);
    if (count_of(reader->header, "behaviours") < 0 || count_of(reader->header, "agents") < 0)
        return dump_reader_fail(reader, "the header lacks its behaviours or its agents; make the dump again");
    reader->seed = strtoull(json_text(reader->header, "seed"), NULL, 10);
    for (const cJSON *behaviour = json_first(reader->header, "behaviours"); behaviour;
         behaviour = behaviour->next) {
        if (!add_behaviour(reader, behaviour))
            return false;
    }
    for (const cJSON *agent = json_first(reader->header, "agents"); agent; agent = agent->next) {
        if (!gather_words(reader, agent))
            return false;
    }
    return gather_words(reader, reader->header);
}

void dump_reader_close(dump_reader *reader) {
    if (reader->file)
        (void)gzclose(reader->file);
    cJSON_Delete(reader->header);
    cJSON_Delete(reader->line);
    cJSON_Delete(reader->kept);
    free((void *)reader->behaviours);
    free((void *)reader->words);
    free(reader->buffer);
}

const cJSON *dump_reader_next(dump_reader *reader) {
    cJSON_Delete(dump_reader_take(reader));
    cJSON *line = reader->failed ? NULL : next_object(reader);
    if (line && dump_line_is(line, "behaviour")) {
        cJSON_AddItemToArray(reader->kept, line);
        return add_behaviour(reader, line) ? line : NULL;
    }
    reader->line = line;
    return line && check_line(reader, line) && gather_words(reader, line) ? line : NULL;
}

cJSON *dump_reader_take(dump_reader *reader) {
    cJSON *line = reader->line;
    reader->line = NULL;
    return line;
}
