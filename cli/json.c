/* Values for jansson, which refuses invalid UTF-8 and numbers that are not finite. */
#include "output.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *cli_json_text(const char *text) {
    if (!text) return json_null();
    json_t *value = json_string(text);
    if (value) return value;
    char *mended = cli_zeroed(strlen(text) + 1, 3);
    for (size_t size = 0; *text;) {
        uint32_t character;
        size_t length = (size_t)cli_decode(text, &character);
        memcpy(mended + size, length ? text : "\xEF\xBF\xBD", length ? length : 3);
        size += length ? length : 3;
        text += length ? length : 1;
    }
    value = json_string(mended);
    free(mended);
    return value;
}

json_t *cli_json_number(double number, int decimals) {
    if (!isfinite(number)) return json_null();
    if (fabs(number) >= 1e15) return json_real(number);
    double scale = pow(10, decimals);
    number = round(number * scale) / scale;
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

json_t *cli_json_time(grue_time time) { return cli_json_number((double)time / 1000, 3); }

json_t *cli_json_hash(uint64_t hash) { return json_sprintf("%016" PRIx64, hash); }

void cli_tally(json_t *tally, const char *key, int64_t more) {
    json_t *count = json_object_get(tally, key);
    if (count)
        json_integer_set(count, json_integer_value(count) + more);
    else
        json_object_set_new_nocheck(tally, key, json_integer(more));
}

void cli_write_json_part(FILE *stream, json_t *value, size_t flags) {
    /* JSON allows the controls above 0x7F as they are, but a terminal obeys them. */
    size_t escapes =
        (stream == stdout || stream == stderr) && cli_is_terminal(stream) ? JSON_ENSURE_ASCII : 0;
    json_dumpf(value, stream, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) | escapes | flags);
    json_decref(value);
}

void cli_write_json(FILE *stream, json_t *value) {
    cli_write_json_part(stream, value, 0);
    fputc('\n', stream);
}
