# SPDX-License-Identifier: GPL-3.0-or-later
# Prints the rows of table.sh, and their totals. `mode` is solo or pack, and `json` is empty or 1.

function truth(value) { return value ? "true" : "false" }

function median(values, count,    i, j, held) {
    for (i = 2; i <= count; i++) {
        for (j = i; j > 1 && values[j - 1] > values[j]; j--) {
            held = values[j]; values[j] = values[j - 1]; values[j - 1] = held
        }
    }
    return (values[int((count + 1) / 2)] + values[int(count / 2) + 1]) / 2
}

NR == 1 && !json {
    printf "%-21s %5s %5s %8s %8s %7s %7s %10s\n", "track", "seed", "place", "time", "best AI", "gain", "rescues", "AI rescues"
}

{
    gains[NR] = $4 ? 100 * (1 - $6 / $7) : -100
    place = mode == "solo" ? 2 - $3 : $5
    won += $3; finished += $4; places += place; squares += place * place; rescues += $8; ai_rescues += $9
    if (json) {
        printf "{\"track\": \"%s\", \"seed\": %d, \"won\": %s, \"finished\": %s, \"place\": %d, ", $1, $2, truth($3), truth($4), place
        printf "\"seconds\": %.2f, \"ai_seconds\": %.2f, \"gain_percent\": %.2f, \"rescues\": %d, \"ai_rescues\": %.2f}\n", $6, $7, gains[NR], $8, $9
    } else {
        printf "%-21s %5d %5d %8s %8.2f %6.1f%% %7d %10.2f\n", $1, $2, place, $4 ? sprintf("%.2f", $6) : "none", $7, gains[NR], $8, $9
    }
}

END {
    mean = places / NR
    interval = NR > 1 ? 1.96 * sqrt((squares - places * mean) / (NR - 1) / NR) : 0
    if (json) {
        printf "{\"races\": %d, \"won\": %d, \"finished\": %d, ", NR, won, finished
        if (mode == "solo") printf "\"median_gain_percent\": %.2f, ", median(gains, NR)
        else printf "\"mean_place\": %.3f, \"mean_place_interval\": %.3f, ", mean, interval
        printf "\"mean_rescues\": %.3f, \"ai_mean_rescues\": %.3f}\n", rescues / NR, ai_rescues / NR
    } else {
        printf "%d races: %d won, %d finished, ", NR, won, finished
        if (mode == "solo") printf "median gain %.2f%%, ", median(gains, NR)
        else printf "mean place %.2f +- %.2f, ", mean, interval
        printf "%.2f rescues a race against the AI's %.2f\n", rescues / NR, ai_rescues / NR
    }
}
