/* Expressions, as Excel reads them; what is said of those that are wrong; and their limits. */
#include "sheet/formula.h"

#include <stdio.h>
#include <string.h>

static char formula[1 << 16];

/* One try, whose cost is the expression. n is 2 until then. */
static const char *costing(const char *question, const char *opening, const char *expression,
                           const char *closing) {
    snprintf(formula, sizeof formula,
             "%s(RULESMODEL(\"rules\",{\"\",\"\",\"\",\"n=3\"},\"values\",{\"n\",2,\"\",\"\";"
             "\"list\",10,20,30;\"Größe\",5,\"\",\"\";\"五星_2\",7,\"\",\"\";\"min\",9,\"\",\"\"},"
             "\"done\",\"n=3\",\"cost\",\"%s%s%s\"))",
             question, opening, expression, closing);
    return formula;
}

static void check_value(const char *expression, double want) {
    double got =
        formula_number(costing("ODDSEXP", want < 0 ? "-(" : "", expression, want < 0 ? ")" : ""));
    if (!CHECK(got == (want < 0 ? -want : want))) {
        printf("%s gave %.17g\n", expression, got);
    }
}

static void check_refusal(const char *expression, const char *error, const char *part) {
    CHECK_FORMULA(costing("ODDSEXP", "", expression, ""), error);
    CHECK_CAUSE(formula, part);
}

typedef struct {
    const char *expression;
    double value;
} sum;

#define CHECK_SUMS(...)                                                                            \
    const sum sums[] = {__VA_ARGS__};                                                              \
    for (size_t i = 0; i < sizeof sums / sizeof *sums; i++) {                                      \
        check_value(sums[i].expression, sums[i].value);                                            \
    }

static void operators_bind_as_in_excel(void) {
    CHECK_SUMS({"-2^2", 4}, {"0-2^2", -4}, {"2^3^2", 64}, {"2^-1", 0.5}, {"2*-3", -6}, {"--n", 2},
               {"+-+n", -2}, {"1+2*3^2", 19}, {"8/4/2", 1}, {"8-4-2", 2}, {"4^50%", 2}, {"n%^0", 1},
               {"(25+25)%", 0.5}, {"5000%%", 0.5}, {"50 %", 0.5}, {"(-2)^3", -8}, {"0^2", 0},
               {"10^15", 1e15}, {"1+1=2", 1}, {"1<2-3", 0}, {"(n>1)+(n>=2)+(n<=2)+(n<>2)+(n<2)", 3},
               {"=n", 2}, {" = n + 1 ", 3})
}

static void numbers_are_rounded_once(void) {
    CHECK_SUMS({"0+0.7%", 0.007}, {"0+.5", 0.5}, {"0+5.", 5}, {"0+1E3", 1000}, {"0+25e-2", 0.25},
               {"0+6‰", 0.006}, {"1/128", 0.0078125}, {"0,5", 0.5}, {"1,000,000", 1e6})
}

static void fifteen_digits_are_seen(void) {
    CHECK_SUMS({"0.1+0.2=0.3", 1}, {"0.1*3>0.3", 0}, {"0.3-0.1-0.2", 0}, {"INT(0.29*100)", 29},
               {"100*1.1", 110}, {"2^52+1=2^52", 0}, {"2^52+1-2^52", 1}, {"1+1E-13>1", 1},
               {"INDEX(list,0.1*3*10)", 30})
}

static void functions_are_excels(void) {
    CHECK_SUMS({"MOD(-7,3)", 2}, {"MOD(7,-3)", -2}, {"MOD(-6,3)", 0}, {"MOD(5.5,2)", 1.5},
               {"MOD(-0.5,2)", 1.5}, {"INT(-1.5)", -2}, {"INT(1.9)", 1}, {"ABS(-n)", 2},
               {"MIN(3,n,4)", 2}, {"MAX(3,n,4,1)", 4}, {"MAX(n)", 2}, {"AND(n)", 1}, {"OR(0)", 0},
               {"AND(1,n,0)", 0}, {"OR(0,0,-n)", 1}, {"NOT(n)", 0}, {"NOT(0)", 1},
               {"TRUE+true()+False", 2}, {"IF(n,5,6)", 5}, {"IF(0,5)", 0}, {"IF(0,,6)", 6},
               {"IF(1,,6)", 0}, {"IF(0,5,)", 0}, {"IF(n=2,1,1/0)", 1}, {"IF(n<2,1/0,4)", 4},
               {"INDEX(list,n)", 20}, {"INDEX(list,1.9)", 10}, {"INDEX(list,1E300)", 30},
               {"INDEX(min,3)", 9})
}

static void spelling_is_forgiving(void) {
    CHECK_SUMS({"mIn(N,MIN)", 2}, {"GRÖßE*五星_2", 35}, {"ＭＡＸ（１，ｎ）＊５０％", 1},
               {"n×3÷2", 3}, {"AND(n≥2,n≤2,n≠3)", 1}, {"MAX(1;n;MIN(7;8))", 7}, {"MAX (1, n)", 2},
               {"n – 1", 1}, {"n\n+\t1", 3}, {"n\x01+1", 3}, {"\x01 5", 5}, {"\x01", 1})
}

static void a_slip_is_placed(void) {
    check_refusal("1+*2", "#VALUE!", "Check cost (\"1+*2\"). At character 3 (\"*2\"): A number");
    check_refusal("n+", "#VALUE!", "At its end: A number");
    check_refusal("MIN(1,n", "#VALUE!", "At its end: A closing parenthesis");
    check_refusal("(n))", "#VALUE!", "At character 4 (\")\"): An operator");
    check_refusal("2n", "#VALUE!", "Write * to multiply");
    check_refusal("n*0,5", "#VALUE!", "a point for decimals");
    check_refusal("IF(n;0,5;1)", "#VALUE!", "At character 7");
    check_refusal("1,500", "#VALUE!", "Check cost (\"1,500\")");
    check_refusal("1.2.3", "#VALUE!", "not a number");
    check_refusal("n+1E999", "#VALUE!", "not a number");
    check_refusal("n==2", "#VALUE!", "Excel's spelling");
    check_refusal("n!=2", "#VALUE!", "Excel's spelling");
    check_refusal("0<n<5", "#VALUE!", "At character 4 (\"<5\"): Comparisons cannot be chained");
    check_refusal("1+lsit", "#VALUE!", "\"lsit\" is not in values. The nearest name is \"list\".");
    check_refusal("A1", "#VALUE!", "can name no cell");
    check_refusal("RAND()", "#VALUE!", "\"RAND\" cannot be called");
    check_refusal("MOD(n)", "#VALUE!", "\"MOD\" takes 2 arguments, not 1.");
    check_refusal("IF(1,2,3,4)", "#VALUE!", "from 2 to 3 arguments, not 4.");
    check_refusal("MAX()", "#VALUE!", "not 0.");
    check_refusal("list+1", "#VALUE!", "INDEX(list, 1)");
    check_refusal("INDEX(1,2)", "#VALUE!", "INDEX takes the name");
    check_refusal("INDEX(n,1)", "#VALUE!", "both a list and a counter");
    check_refusal("rest", "#VALUE!", "only under if and chance");
}

static void a_fault_is_placed_with_the_counters(void) {
    check_refusal("1/(n-2)", "#NUM!",
                  "At character 2 (\"/(n-2)\"): This divides by 0. Guard it with IF. "
                  "Counters at that point: n = 2.");
    check_refusal("MOD(1,0)", "#NUM!", "divides by 0");
    check_refusal("AND(0,1/0)", "#NUM!", "divides by 0");
    check_refusal("0^-1", "#NUM!", "divides by 0");
    check_refusal("0^0", "#NUM!", "no such power");
    check_refusal("(-8)^0.5", "#NUM!", "-8 has no such power");
    check_refusal("MIN(1,10^309)", "#NUM!", "too large");
    check_refusal("MIN(1,1E308+1E308)", "#NUM!", "too large");
    check_refusal("INDEX(list,n-2)", "#NUM!", "asked for entry 0");
    check_refusal("1-n", "#NUM!", "The cost comes to -1");
}

static char *repeated(char *out, const char *piece, int times) {
    size_t length = strlen(piece);
    for (int i = 0; i < times; i++) {
        memcpy(out + (size_t)i * length, piece, length);
    }
    out[(size_t)times * length] = '\0';
    return out;
}

static void depth_and_length_are_bounded(void) {
    static char opening[1 << 14], closing[1 << 14];
    CHECK_FORMULA(
        costing("ODDSEXP", repeated(opening, "ABS(", 64), "n", repeated(closing, ")", 64)), "2");
    CHECK_CAUSE(costing("ODDSEXP", repeated(opening, "(", 65), "n", repeated(closing, ")", 65)),
                "more than 64 deep");
    CHECK_CAUSE(costing("ODDSEXP", repeated(opening, "(", 16000), "n", ""), "more than 64 deep");
    CHECK_FORMULA(costing("ODDSEXP", repeated(opening, "n+", 299), "n", ""), "600");
    CHECK_CAUSE(costing("ODDSEXP", repeated(opening, "n+", 300), "n", ""), "More than 300");
    CHECK_FORMULA(costing("ODDSEXP", repeated(opening, "-", 16000), "n", ""), "2");
    CHECK_CAUSE(costing("ODDSEXP", "", "n", repeated(closing, "%", 16000)), "More than 300");
}

/* One roll, whose rows set the counters in turn. */
static const char *large_table(int rows, int counters, int names) {
    char *end = formula + sprintf(formula, "RULESMEAN(\"c0\",RULESMODEL(\"rules\",");
    for (int i = 0; i < rows; i++) {
        end += sprintf(end, "%c1,1,%g,\"c%d=1\"", i ? ';' : '{', 1.0 / rows, i % counters);
    }
    end += sprintf(end, "},\"values\",");
    for (int i = 0; i < names; i++) {
        end += sprintf(end, "%c\"c%d\",0", i ? ';' : '{', i);
    }
    sprintf(end, "}),1)");
    return formula;
}

static void rows_and_names_are_bounded(void) {
    CHECK_FORMULA(large_table(1000, 200, 1000), "0.005");
    CHECK_CAUSE(large_table(1001, 1, 1), "1000 rows of rules at most");
    CHECK_CAUSE(large_table(201, 201, 201), "200 counters at most");
    CHECK_CAUSE(large_table(1, 1, 1001), "1000 names at most");
}

/* Bounding it, as for any other counter, would make its rate 0. */
static void an_asked_counter_that_grows_has_its_own_remedy(void) {
    CHECK_CAUSE("RULESRATE(\"a\",RULESMODEL(\"rules\",{\"\",\"\",\"IF(a,0.5,1)\",\"a=a+1\"},"
                "\"values\",{\"a\",0}))",
                "keep the whole count in a second counter");
}

static void faults_are_said_in_chinese(void) {
    const char *cause =
        formula_cause("ODDSEXP(RULESMODEL(\"规则表\",{\"判定\",\"条件\",\"概率\",\"结果\";\"\","
                      "\"\",\"水位/2+0.25\","
                      "\"水位＝水位＋1\"},\"变量表\",{\"水位\",0},\"达成条件\",\"水位＞5\"))",
                      SHEET_CHINESE);
    CHECK(strstr(cause, "第 2 行的概率（“水位/2+0.25”）") != NULL);
    CHECK(strstr(cause, "判定之前的计数器：水位 = 2。") != NULL);
}

TEST_MAIN(TEST(operators_bind_as_in_excel), TEST(numbers_are_rounded_once),
          TEST(fifteen_digits_are_seen), TEST(functions_are_excels), TEST(spelling_is_forgiving),
          TEST(a_slip_is_placed), TEST(a_fault_is_placed_with_the_counters),
          TEST(depth_and_length_are_bounded), TEST(rows_and_names_are_bounded),
          TEST(an_asked_counter_that_grows_has_its_own_remedy), TEST(faults_are_said_in_chinese))
