#include "sheet/text/unicode.h"

#include <stdbool.h>

enum { REPLACEMENT = 0xFFFD, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, PLANE = 0x10000 };

static bool is_surrogate(uint32_t point, uint32_t half) {
    return point >= half && point < half + 0x400;
}

static bool is_character(uint32_t point) {
    return point <= 0x10FFFF && !is_surrogate(point, HIGH_SURROGATE) &&
           !is_surrogate(point, LOW_SURROGATE);
}

/* Reads one character at `*at`, and moves past it. */
static uint32_t decode_utf8(const unsigned char *text, size_t bytes, size_t *at) {
    static const uint32_t LEAST[] = {0, 0x80, 0x800, PLANE};
    uint32_t point = text[(*at)++];
    if (point < 0x80) {
        return point;
    }
    if (point < 0xC0 || point >= 0xF8) {
        return REPLACEMENT;
    }
    int more = point >= 0xF0 ? 3 : point >= 0xE0 ? 2 : 1;
    point &= 0x3FU >> more;
    for (int i = 0; i < more; i++) {
        if (*at == bytes || (text[*at] & 0xC0) != 0x80) {
            return REPLACEMENT;
        }
        point = point << 6 | (text[(*at)++] & 0x3FU);
    }
    return point >= LEAST[more] && is_character(point) ? point : REPLACEMENT;
}

size_t sheet_utf8_to_utf16(const char *text, size_t bytes, uint16_t *out) {
    size_t units = 0;
    for (size_t at = 0; at < bytes;) {
        uint32_t point = decode_utf8((const unsigned char *)text, bytes, &at);
        if (point >= PLANE) {
            out[units++] = (uint16_t)(HIGH_SURROGATE + ((point - PLANE) >> 10));
            point = LOW_SURROGATE + (point & 0x3FF);
        }
        out[units++] = (uint16_t)point;
    }
    return units;
}

static size_t encode_utf8(uint32_t point, char *out) {
    static const uint32_t LEAD[] = {0, 0xC0, 0xE0, 0xF0};
    size_t more = point >= PLANE ? 3 : point >= 0x800 ? 2 : point >= 0x80 ? 1 : 0;
    out[0] = (char)(LEAD[more] | point >> (6 * more));
    for (size_t i = 1; i <= more; i++) {
        out[i] = (char)(0x80 | (point >> (6 * (more - i)) & 0x3F));
    }
    return more + 1;
}

size_t sheet_utf16_to_utf8(const uint16_t *text, size_t units, char *out) {
    size_t bytes = 0;
    for (size_t at = 0; at < units; at++) {
        uint32_t point = text[at];
        if (is_surrogate(point, HIGH_SURROGATE) && at + 1 < units &&
            is_surrogate(text[at + 1], LOW_SURROGATE)) {
            point = PLANE + ((point & 0x3FF) << 10 | (text[++at] & 0x3FFU));
        }
        bytes += encode_utf8(is_character(point) ? point : REPLACEMENT, out + bytes);
    }
    out[bytes] = '\0';
    return bytes;
}

size_t sheet_utf16_clip(const uint16_t *text, size_t units, size_t most) {
    if (units <= most) {
        return units;
    }
    return most > 0 && is_surrogate(text[most - 1], HIGH_SURROGATE) ? most - 1 : most;
}
