/* Spreadsheets hold UTF-16; the catalogue and terminals hold UTF-8. Bad units become U+FFFD. */
#ifndef LOOTODDS_SHEET_TEXT_UNICODE_H
#define LOOTODDS_SHEET_TEXT_UNICODE_H

#include <stddef.h>
#include <stdint.h>

/* `out` needs room for `bytes` units. Returns the units written, with no terminator. */
size_t sheet_utf8_to_utf16(const char *text, size_t bytes, uint16_t *out);

/* `out` needs room for 3 * `units` + 1 bytes. Returns the bytes written before the terminator. */
size_t sheet_utf16_to_utf8(const uint16_t *text, size_t units, char *out);

/* How many units to keep, up to `most`, so that no character is cut in half. */
size_t sheet_utf16_clip(const uint16_t *text, size_t units, size_t most);

#endif
