#include "core/dist/hyper_oracle.h"
#include "core/family/deck/deck_oracle.h"
#include "support/check.h"

#include <stdio.h>

static const double PROMISE = 1e-12;
enum { MAX_GROUPS = 1000, MAX_BOUNDS = 1000 };

typedef struct {
    deck_list deck;
    size_t combos;
    double copies[MAX_GROUPS];
    deck_bounds bounds[MAX_BOUNDS], keep[MAX_GROUPS];
} problem;

static problem p;

/* A count near what `seen` cards hold on average, or anywhere, or just past the copies. */
static deck_bounds random_bounds(double copies, double seen, bool has_max) {
    int mean = (int)(copies * seen / fmax(p.deck.cards, 1)), kind = check_between(0, 11);
    int most = kind == 0 ? (int)copies + 1 : kind < 4 ? 0 : (int)fmin(mean + 1, copies);
    double min = check_between(0, most);
    bool is_open = !has_max || check_between(0, 1);
    return (deck_bounds){min, is_open ? INFINITY : min + check_between(0, mean + 2)};
}

/* Groups may be empty, and often fill the deck. */
static void make_problem(double cards, int groups, int combos, double seen, bool has_max) {
    check_restart_job();
    p.deck = (deck_list){cards, p.copies, (size_t)groups};
    p.combos = (size_t)combos;
    double left = cards;
    for (int i = 0; i < groups; i++) {
        bool fills = i == groups - 1 && left < 1e6 && check_between(0, 3) == 0;
        double share = fmin(1e8, fmin(left, ceil(2 * cards / (groups + 1))));
        p.copies[i] = fills ? left : check_between(0, (int)share);
        left -= p.copies[i];
        for (int combo = 0; combo < combos; combo++) {
            p.bounds[i * combos + combo] = random_bounds(p.copies[i], seen, has_max);
        }
        p.keep[i] = random_bounds(p.copies[i], seen / 2, true);
    }
}

static void make_even_problem(double cards, size_t groups, double copies, deck_bounds bounds) {
    check_restart_job();
    p.deck = (deck_list){cards, p.copies, groups};
    p.combos = 1;
    for (size_t i = 0; i < groups; i++) {
        p.copies[i] = copies;
        p.bounds[i] = p.keep[i] = bounds;
    }
}

static bool blame(bool held, double seen) {
    for (size_t i = 0; !held && i < p.deck.groups * p.combos; i++) {
        printf("\n%g of %g: %g copies, %g to %g", seen, p.deck.cards, p.copies[i / p.combos],
               p.bounds[i].min, p.bounds[i].max);
    }
    return held;
}

static odds_tails chance(double seen) {
    odds_tails tails;
    odds_status status = deck_chance(check_job, &p.deck, p.bounds, p.combos, seen, &tails);
    return status == ODDS_OK ? tails : (odds_tails){NAN, NAN};
}

static bool agrees(double seen, odds_tails want) {
    const char *name = p.combos == 1 ? "DECKPROB" : "DECKANY";
    odds_tails got = chance(seen);
    return blame(CHECK_ACCURATE(name, got.done, want.done, PROMISE) &&
                     CHECK_CLOSE(got.pending, want.pending, PROMISE) &&
                     CHECK(got.done <= 1 && (want.pending > 0 || got.done == 1)) &&
                     CHECK(want.done > 0 || got.done == 0),
                 seen);
}

static void tiny_decks_agree_with_every_hand_dealt(void) {
    for (int round = check_rounds(1500); round > 0; round--) {
        int cards = check_between(0, ORACLE_TINY_DECK), seen = check_between(0, cards);
        make_problem(cards, check_between(1, 5), round % 2 ? 1 : check_between(2, 6), seen, true);
        if (!agrees(seen, dealt_chance(&p.deck, p.bounds, p.combos, seen))) {
            return;
        }
    }
}

static void large_decks_agree_with_whole_numbers(void) {
    const struct {
        double cards;
        int seen, groups, combos, rounds;
    } sizes[] = {{250, 250, 12, 1, 60}, {250, 125, 8, 4, 10}, {2000, 600, 1, 1, 4},
                 {2000, 600, 3, 1, 2},  {1e9, 40, 4, 2, 20},  {0x1p53, 20, 3, 1, 20}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (int round = check_rounds(sizes[i].rounds); round > 0; round--) {
            int seen = check_between(0, sizes[i].seen);
            make_problem(sizes[i].cards, sizes[i].groups, sizes[i].combos, seen, true);
            if (!agrees(seen, counted_chance(&p.deck, p.bounds, p.combos, seen))) {
                return;
            }
        }
    }
}

static void far_tails_keep_their_digits(void) {
    const struct {
        double cards, copies, min, max;
        int groups, seen;
    } edges[] = {{1000, 245, 245, 245, 2, 490}, /* 1 in 2e299 */
                 {1000, 240, 1, INFINITY, 2, 700}, {1e12, 13, 13, 13, 2, 30},
                 {250, 20, 1, INFINITY, 12, 12},   {250, 20, 1, INFINITY, 12, 230},
                 {400, 2, 1, 1, 200, 200}};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
        make_even_problem(edges[i].cards, (size_t)edges[i].groups, edges[i].copies,
                          (deck_bounds){edges[i].min, edges[i].max});
        odds_tails want = counted_chance(&p.deck, p.bounds, 1, edges[i].seen);
        CHECK(fmin(want.done, want.pending) > 1e-300);
        agrees(edges[i].seen, want);
    }
}

/* Two groups that fill the deck are one hypergeometric count, but go through the convolution. */
static void check_as_two_groups(hyper_table t) {
    make_even_problem(t.a + t.b + t.c + t.d, 2, t.a + t.c, (deck_bounds){t.a, INFINITY});
    p.copies[1] = t.b + t.d;
    p.bounds[1] = (deck_bounds){0, t.b};
    CHECK_ACCURATE("DECKPROB", chance(t.a + t.b).done, hyper_oracle(t).at_least.hi / ORACLE_LIFT,
                   PROMISE);
}

static void wide_rows_agree_with_one_group(void) {
    for (int round = check_rounds(12); round > 0; round--) {
        double cards = floor(check_log_uniform(1e3, 1e8)), sds = check_between(-30, 30);
        double copies = check_between(100, (int)cards - 100);
        double seen = round % 2 ? floor(cards / 2) + 1 : check_between(100, (int)cards - 100);
        check_as_two_groups(hyper_table_near(cards, copies, seen, sds));
    }
    check_as_two_groups(hyper_table_near(1e8, 1e6, 4e7, 36.8)); /* 1e-296, at the rows' edge */
}

static void a_narrow_window_of_a_huge_deck_does_not_cancel(void) {
    MPFR_DECL_INIT(term, 128);
    double want = 0;
    for (int i = 0; i < 3; i++) {
        hyper_oracle_point(term, (hyper_table){25e10 + i, 25e10 - i, 25e10 - i, 25e10 + i});
        want += mpfr_get_d(term, MPFR_RNDN);
    }
    make_even_problem(1e12, 1, 5e11, (deck_bounds){25e10, 25e10 + 2});
    CHECK_ACCURATE("DECKPROB", chance(5e11).done, want, PROMISE);
}

static void many_combos_agree_with_every_split_listed(void) {
    for (int round = check_rounds(8); round > 0; round--) {
        int seen = check_between(4, 8), combos = round % 4 ? 20 : DECK_MAX_COMBOS;
        make_problem(60, 8, combos, seen, true);
        if (!agrees(seen, listed_chance(&p.deck, p.bounds, p.combos, seen))) {
            return;
        }
    }
}

/* Every combo bounds every group on both sides, and none implies another. */
static void the_hardest_twenty_combos_are_answered(void) {
    make_even_problem(250, 8, 30, (deck_bounds){0, 0});
    p.combos = 20;
    for (size_t i = 0; i < 8 * p.combos; i++) {
        p.bounds[i] = (deck_bounds){check_between(0, 14), check_between(15, 30)};
    }
    odds_tails forward = chance(125);
    for (size_t i = 0; i < 8 * p.combos; i++) { /* the same event, told by the cards not seen */
        p.bounds[i] = (deck_bounds){30 - p.bounds[i].max, 30 - p.bounds[i].min};
    }
    check_restart_job();
    CHECK(forward.pending > 0 && forward.done > 0);
    odds_tails backward = chance(125);
    CHECK_CLOSE(backward.done, forward.done, PROMISE);
    CHECK_CLOSE(backward.pending, forward.pending, PROMISE);
}

static void a_whole_curve_is_each_hand_by_itself(void) {
    static odds_tails curve[3001];
    for (int round = check_rounds(6); round > 0; round--) {
        int cards = round % 3 ? check_between(1, 200) : 3000;
        make_problem(cards, check_between(1, 4), 1, check_between(0, cards), true);
        CHECK_OK(deck_chances(check_job, &p.deck, p.bounds, cards, curve));
        for (int seen = 0; seen <= cards; seen += 1 + cards / 100) {
            odds_tails want = chance(seen);
            blame(CHECK_CLOSE(curve[seen].done, want.done, PROMISE) &&
                      CHECK_CLOSE(curve[seen].pending, want.pending, PROMISE),
                  seen);
        }
    }
}

static void inverses_are_the_least_that_reach(void) {
    for (int round = check_rounds(300); round > 0; round--) {
        int cards = check_between(1, 40);
        make_problem(cards, check_between(1, 3), 1, cards / 2.0, false);
        int want = check_between(0, cards);
        odds_tails at = counted_chance(&p.deck, p.bounds, 1, want);
        double target = at.pending > 0 && at.pending < 1e-9 ? 0 : at.done, seen = -1;
        while (want > 0 && counted_chance(&p.deck, p.bounds, 1, want - 1).done >= target) {
            want--;
        }
        if (!blame(CHECK_OK(deck_cards_to_see(check_job, &p.deck, p.bounds, target, &seen)) &&
                       CHECK(seen == want),
                   want)) {
            return;
        }
    }
}

static void the_fewest_copies_reach_and_one_fewer_does_not(void) {
    for (int round = check_rounds(200); round > 0; round--) {
        int cards = check_between(1, 100), seen = check_between(1, cards);
        double target = check_corner_chance(), min = check_between(1, seen), copies = 0;
        CHECK_OK(deck_copies_to_play(check_job, cards, seen, min, target, &copies));
        make_even_problem(cards, 1, copies, (deck_bounds){min, INFINITY});
        odds_tails enough = counted_chance(&p.deck, p.bounds, 1, seen);
        p.copies[0]--;
        odds_tails fewer = counted_chance(&p.deck, p.bounds, 1, seen);
        CHECK(target == 1 ? enough.pending == 0 && fewer.pending > 0
                          : odds_reaches(enough, target) && !odds_reaches(fewer, target));
    }
}

static double with_mulligans(const deck_mulligan *rules) {
    double got;
    return deck_chance_with_mulligans(check_job, &p.deck, p.bounds, rules, &got) == ODDS_OK ? got
                                                                                            : NAN;
}

static double with_swap(double hand, double draws) {
    double got;
    return deck_chance_with_swap(check_job, &p.deck, p.bounds, hand, draws, &got) == ODDS_OK ? got
                                                                                             : NAN;
}

static double large_deck(void) {
    return floor(check_log_uniform(30, check_between(0, 1) ? 250 : 1e10));
}

static void mulligans_agree_with_the_rules_played_out(void) {
    for (int round = check_rounds(600); round > 0; round--) {
        bool is_tiny = round % 10 != 0;
        double cards = is_tiny ? check_between(0, 9) : large_deck(), hands[4] = {0};
        int room = (int)fmin(cards, 14), draws = check_between(0, room / 2);
        deck_mulligan rules = {p.keep, hands, (size_t)check_between(1, 4), draws};
        for (size_t i = 0; i < rules.hand_count; i++) {
            hands[i] = i > 0 && round % 3 == 0 ? hands[0] : check_between(0, room - draws);
        }
        make_problem(cards, check_between(1, 3), 1, hands[0] + draws, true);
        double want = (is_tiny ? dealt_mulligans : listed_mulligans)(&p.deck, p.bounds, &rules);
        double got = with_mulligans(&rules);
        if (!blame(CHECK_ACCURATE("DECKMULL", got, want, PROMISE) &&
                       CHECK(got <= 1 && (want != 1 || !is_tiny || got == 1)),
                   draws)) {
            return;
        }
    }
}

static void swaps_agree_with_the_rules_played_out(void) {
    for (int round = check_rounds(600); round > 0; round--) {
        bool is_tiny = round % 10 != 0;
        double cards = is_tiny ? check_between(0, 8) : large_deck();
        int hand = check_between(0, (int)fmin(cards, 5));
        int draws = check_between(0, (int)fmin(cards - hand, 5));
        make_problem(cards, check_between(1, 3), 1, hand + draws, false);
        double want = (is_tiny ? dealt_swap : listed_swap)(&p.deck, p.bounds, hand, draws);
        double got = NAN;
        odds_status status = deck_chance_with_swap(check_job, &p.deck, p.bounds, hand, draws, &got);
        bool held = isnan(want) ? CHECK(status == ODDS_UNREACHABLE)
                                : CHECK_ACCURATE("DECKSWAP", got, want, PROMISE) &&
                                      CHECK(got <= 1 && (want != 1 || !is_tiny || got == 1));
        if (!blame(held, hand)) {
            return;
        }
    }
}

static void mulligans_keep_the_digits_of_far_tails(void) {
    make_even_problem(1e12, 1, 26, (deck_bounds){26, INFINITY});
    p.keep[0].min = 10;
    deck_mulligan rules = {p.keep, (double[]){20, 12}, 2, 10};
    double want = listed_mulligans(&p.deck, p.bounds, &rules);
    CHECK(want > 1e-300 && want < 1e-250);
    CHECK_ACCURATE("DECKMULL", with_mulligans(&rules), want, PROMISE);

    make_even_problem(1e12, 1, 27, (deck_bounds){27, INFINITY});
    want = listed_swap(&p.deck, p.bounds, DECK_MAX_SWAPPED_HAND, 1);
    CHECK(want > 1e-300 && want < 1e-250);
    CHECK_ACCURATE("DECKSWAP", with_swap(DECK_MAX_SWAPPED_HAND, 1), want, PROMISE);
}

/* A hand that is always kept, or never, leaves one look at the deck. */
static void idle_mulligans_are_one_look(void) {
    make_even_problem(250, 12, 20, (deck_bounds){8, 14});
    deck_mulligan rules = {p.keep, (double[]){30, 29}, 2, 100};
    CHECK_CLOSE(with_mulligans(&rules), chance(129).done, PROMISE);
    for (size_t i = 0; i < p.deck.groups; i++) {
        p.keep[i] = (deck_bounds){0, INFINITY};
    }
    CHECK_CLOSE(with_mulligans(&rules), chance(130).done, PROMISE);

    make_even_problem(20000, 2, 3000, (deck_bounds){1500, 1600});
    p.keep[0] = p.keep[1] = (deck_bounds){0, INFINITY};
    rules = (deck_mulligan){p.keep, (double[]){3, 1}, 2, 10000};
    CHECK_CLOSE(with_mulligans(&rules), chance(10003).done, PROMISE);
}

static void what_cannot_fit_is_refused_before_the_work(void) {
    make_even_problem(1e10, 3, 1e8, (deck_bounds){1e7, INFINITY});
    CHECK(isnan(chance(1e9).done) && isnan(with_swap(4, 1e9)));
    CHECK(isnan(with_mulligans(&(deck_mulligan){p.keep, (double[]){7, 7}, 2, 1e9})));
    CHECK(check_job->work_left > ODDS_WORK_LIMIT - 1e5);
}

static void scratch_memory_is_returned_and_work_is_counted(void) {
    make_even_problem(250, 12, 20, (deck_bounds){1, INFINITY});
    deck_mulligan rules = {p.keep, (double[]){7, 7}, 2, 20};
    CHECK(chance(30).done > 0 && with_mulligans(&rules) > 0 && with_swap(7, 20) > 0);
    CHECK(check_job->bytes_held == 0);
    for (int work = 0; work < 5000; work += 50) {
        check_job->work_left = work;
        CHECK(isnan(chance(30).done));
        check_job->work_left = work;
        CHECK(isnan(with_mulligans(&rules)));
        check_job->work_left = work;
        CHECK(isnan(with_swap(7, 20)));
    }
    CHECK(check_job->bytes_held == 0);
}

TEST_MAIN(TEST(tiny_decks_agree_with_every_hand_dealt), TEST(large_decks_agree_with_whole_numbers),
          TEST(far_tails_keep_their_digits), TEST(wide_rows_agree_with_one_group),
          TEST(a_narrow_window_of_a_huge_deck_does_not_cancel),
          TEST(many_combos_agree_with_every_split_listed),
          TEST(the_hardest_twenty_combos_are_answered), TEST(a_whole_curve_is_each_hand_by_itself),
          TEST(what_cannot_fit_is_refused_before_the_work), TEST(inverses_are_the_least_that_reach),
          TEST(the_fewest_copies_reach_and_one_fewer_does_not),
          TEST(mulligans_agree_with_the_rules_played_out),
          TEST(swaps_agree_with_the_rules_played_out), TEST(mulligans_keep_the_digits_of_far_tails),
          TEST(idle_mulligans_are_one_look), TEST(scratch_memory_is_returned_and_work_is_counted))
