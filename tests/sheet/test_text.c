/* Text as numbers and headers, and numbers as text. */
#include "sheet/text/format.h"
#include "sheet/text/header.h"
#include "sheet/text/number.h"
#include "sheet/text/unicode.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static sheet_span span_of(const char *text) {
    static uint16_t units[1024];
    return (sheet_span){units, sheet_utf8_to_utf16(text, strlen(text), units)};
}

static void expect_form(const char *text, sheet_text_form form, double want) {
    double got = want;
    bool is_number = form == TEXT_NUMBER || form == TEXT_SHARE;
    if (!CHECK(sheet_read_number(span_of(text), &got) == form && (!is_number || got == want))) {
        printf("\"%s\" read as %.17g\n", text, got);
    }
}

typedef struct {
    const char *text;
    double number;
} spelling;

static void plain_numbers_are_read(void) {
    static const spelling CASES[] = {
        {"0.2", 0.2},
        {" 12 ", 12},
        {"\t7\r\n", 7},
        {"　１２．５　", 12.5},
        {"+5", 5},
        {"−5", -5},
        {".5", 0.5},
        {"5.", 5},
        {"1e-3", 1e-3},
        {"1E+3", 1000},
        {"0,2", 0.2},
        {"0,125", 0.125},
        {"12,50", 12.5},
        {"1234,567", 1234.567},
        {"1,5e2", 150},
        {"1,000,000", 1e6},
        {"1,500.25", 1500.25},
        {"1.500", 1.5},
        {"007", 7},
        {"\xC2\xA0"
         "3",
         3},
        {"\xEF\xBB\xBF"
         "4",
         4},
        {"1e-999", 0},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        expect_form(CASES[i].text, TEXT_NUMBER, CASES[i].number);
    }
}

static void shares_are_read_and_rounded_once(void) {
    static const spelling CASES[] = {
        {"20%", 0.2},
        {"0.7%", 0.007},
        {"12,5 %", 0.125},
        {"３０％", 0.3},
        {"5‰", 0.005},
        {"5‱", 0.0005},
        {"1/128", 1.0 / 128},
        {"1 / 3", 1.0 / 3},
        {"1/5,000", 1.0 / 5000},
        {"1 in 128", 1.0 / 128},
        {"1 IN 2,448", 1.0 / 2448},
        {"1/25.6", 10.0 / 256},
        {"0.3/0.9", 1.0 / 3},
        {"1/1.1", 10.0 / 11},
        {"1/2,5", 0.4},
        {"1／４", 0.25},
        {"1,500/10,000", 0.15},
        {"1⁄8", 0.125},
        {"1/1,000,000", 1e-6},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        expect_form(CASES[i].text, TEXT_SHARE, CASES[i].number);
    }
}

static void doubtful_separators_are_refused(void) {
    static const char *const CASES[] = {"1,500", "12,345", "1,500%", "1/5.000", "1,500/3"};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        expect_form(CASES[i], TEXT_AMBIGUOUS, 0);
    }
}

static void other_text_is_no_number(void) {
    static const char *const CASES[] = {
        "",      "3 x 1/512", "1:128", "约5%",  "1/0",   "1/2/3", "1 2",     "10 00", "1,2,3",
        "1.2.3", "1.500,5",   "1,5.2", "5,",    ",5",    "%",     "5%%",     "1e",    "e5",
        "0x10",  "inf",       "nan",   "1e999", "--5",   "5-",    "1/-2",    "5%/2",  "1 i 2",
        "$5",    "5 kills",   "1-2%",  ".",     "1 1/2", "1/2%",  "1,000,00"};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        expect_form(CASES[i], TEXT_OTHER, 0);
    }
    char digits[SHEET_MAX_DIGITS + 2] = "0.";
    memset(digits + 2, '1', SHEET_MAX_DIGITS - 1);
    expect_form(digits, TEXT_NUMBER, 1.0 / 9);
    uint16_t with_nul[] = {'5', 0};
    double number;
    CHECK(sheet_read_number((sheet_span){with_nul, 2}, &number) == TEXT_OTHER);
}

static void expect_headers(const char *const *texts, size_t count, bool is_header) {
    for (size_t i = 0; i < count; i++) {
        if (!CHECK(sheet_is_header(span_of(texts[i])) == is_header)) {
            printf("\"%s\"\n", texts[i]);
        }
    }
}

static void words_and_type_names_are_headers(void) {
    static const char *const CASES[] = {"rate",
                                        "Drop rate (%)",
                                        "掉率",
                                        "万分比",
                                        "权重(万分比)",
                                        "int32",
                                        "UInt64",
                                        "float",
                                        "list<int32>",
                                        "f32",
                                        "int32[]",
                                        "System.Int32",
                                        "%",
                                        "##",
                                        "c|s",
                                        "必掉概率",
                                        "无效权重",
                                        "None chance",
                                        "一级概率",
                                        "[rate]",
                                        "int(11)",
                                        "decimal(10,4)",
                                        "int#range=[0,10000]",
                                        "是否必掉",
                                        "Guaranteed rate",
                                        "guaranteed_drop",
                                        "Drop",
                                        "percent",
                                        "per cent",
                                        "成功率",
                                        "十连概率",
                                        "万分之",
                                        "上半",
                                        "(%)",
                                        "保底",
                                        "Rare",
                                        "cs",
                                        "Phase one"};
    expect_headers(CASES, COUNT(CASES), true);
}

static void stand_ins_and_figures_are_not_headers(void) {
    static const char *const CASES[] = {"n/a",
                                        "N/A",
                                        "TBD",
                                        "tbd?",
                                        "TBD (next patch)",
                                        "(TBD)",
                                        "?",
                                        "？？",
                                        "-",
                                        "—",
                                        "always",
                                        "Always!",
                                        "待定",
                                        "必掉",
                                        "待定（下版）",
                                        "暂无",
                                        "#N/A",
                                        "#NAME?",
                                        "½",
                                        "百分之五",
                                        "三成",
                                        "约20%",
                                        "Boss 3",
                                        "int33",
                                        "point32",
                                        "32",
                                        "1:128",
                                        "٥",
                                        "Ｎ／Ａ",
                                        "null",
                                        "T.B.D.",
                                        "to be decided",
                                        "always drops",
                                        "Guaranteed on first kill",
                                        "one in a million",
                                        "five percent",
                                        "same as above",
                                        "not set",
                                        "inf",
                                        "Infinity",
                                        "待 定",
                                        "概率待定",
                                        "首杀必掉",
                                        "必定成功",
                                        "「必掉」",
                                        "首杀百分百掉落",
                                        "萬分之五",
                                        "万分之五（暂定）",
                                        "百分之百",
                                        "五千",
                                        "五成左右",
                                        "极低",
                                        "①",
                                        "drop_rate1",
                                        "int 5",
                                        "long (1/5000)"};
    expect_headers(CASES, COUNT(CASES), false);
}

static void numbers_are_written_plainly(void) {
    static const spelling CASES[] = {{"0", 0},
                                     {"1", 1},
                                     {"-2.5", -2.5},
                                     {"1500", 1500},
                                     {"0.1", 0.1},
                                     {"0.0000001", 1e-7},
                                     {"1e-8", 1e-8},
                                     {"1.5e300", 1.5e300},
                                     {"9007199254740992", 0x1p53},
                                     {"1e16", 1e16},
                                     {"5e-324", 5e-324},
                                     {"2.9999999999999996", 2.9999999999999996},
                                     {"∞", INFINITY}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        CU_ASSERT_STRING_EQUAL(sheet_format_exactly(CASES[i].number).text, CASES[i].text);
    }
    CU_ASSERT_STRING_EQUAL(sheet_format(559.0 / 84, 6).text, "6.65476");
    CU_ASSERT_STRING_EQUAL(sheet_format(9.9999996, 6).text, "10");
    CHECK(sheet_round_to_digits(-123456, 2) == -120000);
}

static void every_number_reads_back_as_written(void) {
    for (int round = 0; round < check_rounds(2000); round++) {
        uint64_t bits = odds_random_bits(check_random);
        double number = round % 2 ? check_log_uniform(1e-9, 1e18) : 0;
        if (number == 0) {
            memcpy(&number, &bits, sizeof number);
        }
        if (isfinite(number)) {
            expect_form(sheet_format_exactly(number).text, TEXT_NUMBER, number);
        }
    }
}

static void unicode_survives_the_round_trip(void) {
    static const char TEXT[] = "a é 掉 🎲";
    char back[64];
    sheet_span span = span_of(TEXT);
    CHECK(span.length == 8 && span.at[6] == 0xD83C && span.at[7] == 0xDFB2);
    CHECK(sheet_utf16_to_utf8(span.at, span.length, back) == strlen(TEXT));
    CU_ASSERT_STRING_EQUAL(back, TEXT);
    CHECK(sheet_utf16_clip(span.at, span.length, 7) == 6);
    sheet_utf16_to_utf8(span.at, 7, back);
    CU_ASSERT_STRING_EQUAL(back, "a é 掉 \xEF\xBF\xBD");
}

static void bad_utf8_becomes_the_replacement_character(void) {
    static const char *const CASES[] = {"\x80",         "\xC0\xAF",         "\xE6\x8E",
                                        "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        sheet_span span = span_of(CASES[i]);
        CHECK(span.length == 1 && span.at[0] == 0xFFFD);
    }
}

TEST_MAIN(TEST(plain_numbers_are_read), TEST(shares_are_read_and_rounded_once),
          TEST(doubtful_separators_are_refused), TEST(other_text_is_no_number),
          TEST(words_and_type_names_are_headers), TEST(stand_ins_and_figures_are_not_headers),
          TEST(numbers_are_written_plainly), TEST(every_number_reads_back_as_written),
          TEST(unicode_survives_the_round_trip), TEST(bad_utf8_becomes_the_replacement_character))
