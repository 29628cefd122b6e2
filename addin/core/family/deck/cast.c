/* Cards that each pay one pip, of any colour that they make.
 *
 * By Hall's theorem (1935) a hand can pay just when, for every set S of colours, it holds at least
 * pips(S) cards that make a colour in S. A state of the test is what each set still lacks. */
#include "core/family/deck/automaton.h"
#include "core/family/deck/deck.h"

#include <math.h>

enum { MOST_SETS = 1 << DECK_MAX_COLOURS, SETS_PER_WORD = 4 };

static const double WORK_PER_ENTRY = 2, WORK_PER_SET_AND_KIND = 4, WORK_PER_SET = 2.5;

/* The kinds still to come, as a set of colours sees them. */
typedef struct {
    double supply;  /* their cards that make one of its colours */
    size_t closure; /* the largest set that they serve no better */
} outlook;

/* Cards that make the same colours are one kind. The empty set's entry of a state is 1, or 0 with
 * all the others once the hand has failed. */
typedef struct {
    size_t sets, kinds;
    uint16_t pips[MOST_SETS];
    size_t makes[MOST_SETS];
    double copies[MOST_SETS];
    outlook *after; /* by kind and set */
} cast_rules;

static uint64_t effect(const void *source, size_t kind, double count) {
    const cast_rules *rules = source;
    uint16_t most = rules->pips[rules->makes[kind]];
    return count < most ? (uint64_t)count : most;
}

/* A set lacks at least what any part of its closure does. Saying so makes like states equal. */
static void step(const void *source, size_t kind, uint64_t count, uint64_t *state) {
    const cast_rules *rules = source;
    const outlook *after = rules->after + kind * rules->sets;
    uint16_t lacks[MOST_SETS];
    size_t bytes = rules->sets * sizeof *lacks;
    memcpy(lacks, state, bytes);
    lacks[0] = 0;
    for (size_t set = 1; set < rules->sets; set++) {
        int left = lacks[set] - (set & rules->makes[kind] ? (int)count : 0);
        for (size_t rest = set; rest > 0; rest &= rest - 1) {
            int part = lacks[set ^ (rest & (0 - rest))];
            left = part > left ? part : left;
        }
        if (left > after[set].supply) {
            memset(state, 0, bytes);
            return;
        }
        lacks[set] = (uint16_t)left;
    }
    for (size_t set = 1; set < rules->sets; set++) {
        lacks[set] = lacks[after[set].closure];
    }
    lacks[0] = 1;
    memcpy(state, lacks, bytes);
}

/* Cards of one colour come first, and then those of each colour in turn. A colour is soon done
 * with, which halves the sets that matter. */
static void list_kinds(cast_rules *rules, const double *copies_by_set) {
    for (size_t pass = 0; pass<rules->sets; pass = pass> 0 ? 2 * pass : 1) {
        for (size_t set = rules->sets; set-- > 1;) {
            size_t lowest = set & (0 - set);
            if (copies_by_set[set] > 0 && pass == (set == lowest ? 0 : lowest)) {
                rules->makes[rules->kinds] = set;
                rules->copies[rules->kinds++] = copies_by_set[set];
            }
        }
    }
}

static outlook look_ahead(const cast_rules *rules, size_t kind, size_t set) {
    outlook ahead = {0, rules->sets - 1};
    for (size_t later = kind + 1; later < rules->kinds; later++) {
        if (rules->makes[later] & set) {
            ahead.supply += rules->copies[later];
        } else {
            ahead.closure &= ~rules->makes[later];
        }
    }
    return ahead;
}

/* Colours with no pips are left out. */
static void read_colours(cast_rules *rules, const deck_list *deck, const deck_colours *colours) {
    rules->sets = 1;
    for (size_t colour = 0; colour < colours->count; colour++) {
        for (size_t set = 0; colours->pips[colour] > 0 && set < rules->sets; set++) {
            rules->pips[rules->sets + set] = (uint16_t)(rules->pips[set] + colours->pips[colour]);
        }
        rules->sets *= colours->pips[colour] > 0 ? 2 : 1;
    }
    double copies_by_set[MOST_SETS] = {0};
    for (size_t group = 0; group < deck->groups; group++) {
        size_t set = 0;
        for (size_t colour = colours->count; colour-- > 0;) {
            bool makes = colours->makes[group * colours->count + colour] > 0;
            set = colours->pips[colour] > 0 ? 2 * set + makes : set;
        }
        copies_by_set[set] += deck->copies[group];
    }
    list_kinds(rules, copies_by_set);
}

static odds_status run_test(cast_rules *rules, odds_job *job, double cards, double seen,
                            odds_tails *out) {
    size_t sets = rules->sets, kinds = rules->kinds;
    rules->after = odds_alloc(job, kinds * sets, sizeof *rules->after);
    if (!rules->after) {
        return ODDS_NO_MEMORY;
    }
    for (size_t i = 0; i < kinds * sets; i++) {
        rules->after[i] = look_ahead(rules, i / sets, i % sets);
    }
    uint64_t start[MOST_SETS / SETS_PER_WORD];
    rules->pips[0] = 1;
    memcpy(start, rules->pips, sizeof start);
    deck_automaton test = {{cards, rules->copies, kinds},
                           (sets + SETS_PER_WORD - 1) / SETS_PER_WORD,
                           start,
                           rules,
                           effect,
                           step,
                           .work = WORK_PER_SET * (double)sets,
                           .most_runs = rules->pips[sets - 1] + 1U,
                           .most_states = INFINITY};
    return odds_spend(job, WORK_PER_SET_AND_KIND * (double)(sets * kinds * kinds))
               ? deck_run_automaton(job, &test, seen, seen, out)
               : ODDS_TOO_MUCH_WORK;
}

odds_status deck_chance_to_cast(odds_job *job, const deck_list *deck, const deck_colours *colours,
                                double seen, odds_tails *out) {
    if (!odds_spend(job, WORK_PER_ENTRY * (double)deck->groups * (double)colours->count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    cast_rules rules = {0};
    read_colours(&rules, deck, colours);
    if (rules.kinds == 0 || rules.pips[rules.sets - 1] > seen) {
        *out = rules.sets == 1 ? (odds_tails){1, 0} : (odds_tails){0, 1};
        return ODDS_OK;
    }
    odds_mark mark = odds_take_mark(job);
    odds_status status = run_test(&rules, job, deck->cards, seen, out);
    odds_release(job, mark);
    return status;
}
