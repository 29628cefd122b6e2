/* The DECK functions, but for DECKCAST. */
#include "sheet/functions/deck_list.h"
#include "sheet/say/say.h"
#include "sheet/say/suspect_entries.h"

#include <math.h>

/* INFO lists this many groups, and counts the rest. */
enum { MAX_GROUPS_SAID = 20 };

static const double WORK_PER_BOUND = 5;

typedef struct {
    deck_list list;
    deck_bounds *bounds;
    size_t combos;
} deck_question;

static double other_cards(const deck_list *deck) {
    double others = deck->cards;
    for (size_t group = 0; group < deck->groups; group++) {
        others -= deck->copies[group];
    }
    return others;
}

bool deck_read_list(sheet_call *call, deck_list *out) {
    const sheet_arg *copies = &call->arg[DECK_COPIES];
    *out = (deck_list){call->arg[DECK_DECK].number, copies->entry, call->rows};
    double cards = out->cards, others = other_cards(out), sum = cards - others;
    if (others >= 0) {
        return true;
    }
    size_t total_row = sheet_find_total_row(copies);
    return total_row != SHEET_NONE && sum / 2 <= cards
               ? sheet_fail(call, SHEET_NUM, DECK_COPIES, total_row,
                            PHRASE(MSG_DECK_COPIES_WITH_TOTAL_ROW, sum, cards))
               : sheet_fail(call, SHEET_NUM, DECK_COPIES, SHEET_NONE,
                            PHRASE(MSG_DECK_TOO_MANY_COPIES, sum, cards));
}

bool deck_check_seen(sheet_call *call) {
    double cards = call->arg[DECK_DECK].number;
    return call->arg[DECK_SEEN].number <= cards ||
           sheet_fail(call, SHEET_NUM, DECK_SEEN, SHEET_NONE,
                      PHRASE(MSG_DECK_TOO_MANY_SEEN, cards));
}

/* `entry` of the argument `slot` is a hand, which must leave room for the draws. */
static bool check_hand(sheet_call *call, size_t slot, size_t entry) {
    double hand = sheet_at(&call->arg[slot], entry), draws = call->arg[DECK_DRAWS].number;
    double cards = call->arg[DECK_DECK].number;
    return draws <= cards - hand || sheet_fail(call, SHEET_NUM, slot, entry,
                                               PHRASE(MSG_DECK_HAND_TOO_LARGE, hand, draws, cards));
}

/* Fills `*bounds` from two arguments, for each group and combo. */
static bool read_bounds(sheet_call *call, size_t min_slot, size_t max_slot, size_t combos,
                        deck_bounds **bounds) {
    size_t count = call->rows * combos;
    if (!odds_spend(call->job, WORK_PER_BOUND * (double)count)) {
        sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
        return false;
    }
    *bounds = odds_alloc(call->job, count, sizeof **bounds);
    if (!*bounds) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        deck_bounds b = {sheet_at(&call->arg[min_slot], i), sheet_at(&call->arg[max_slot], i)};
        if (b.min > b.max) {
            bool may_be_blank = b.max == 0 && !call->arg[max_slot].entry;
            return sheet_fail(
                call, SHEET_NUM, max_slot, i,
                PHRASE(may_be_blank ? MSG_DECK_MAX_IS_ZERO : MSG_DECK_MAX_BELOW_MIN, b.min));
        }
        (*bounds)[i] = b;
    }
    return true;
}

static bool read_question(sheet_call *call, size_t min_slot, deck_question *q) {
    q->combos = 1;
    return deck_read_list(call, &q->list) && read_bounds(call, min_slot, DECK_MAX, 1, &q->bounds);
}

static bool find_chance(sheet_call *call, const deck_question *q, odds_tails *tails) {
    return sheet_check(call, deck_chance(call->job, &q->list, q->bounds, q->combos,
                                         call->arg[DECK_SEEN].number, tails));
}

bool fn_deckprob(sheet_call *call) {
    deck_question q;
    odds_tails tails;
    return deck_check_seen(call) && read_question(call, DECK_MIN, &q) &&
           find_chance(call, &q, &tails) && sheet_give_number(call, tails.done);
}

static bool count_combos(sheet_call *call, size_t *combos) {
    const sheet_arg *min = &call->arg[DECK_COMBO_MIN], *max = &call->arg[DECK_COMBO_MAX];
    if (min->entry && max->entry && min->columns != max->columns) {
        return sheet_fail(
            call, SHEET_VALUE, DECK_COMBO_MAX, SHEET_NONE,
            PHRASE(MSG_DECK_COMBOS_DIFFER, (double)max->columns, (double)min->columns));
    }
    size_t slot = min->entry ? DECK_COMBO_MIN : DECK_COMBO_MAX;
    *combos = call->arg[slot].columns;
    return *combos <= DECK_MAX_COMBOS ||
           sheet_fail(call, SHEET_NUM, slot, SHEET_NONE,
                      PHRASE(MSG_DECK_TOO_MANY_COMBOS, (double)*combos, DECK_MAX_COMBOS));
}

bool fn_deckany(sheet_call *call) {
    deck_question q;
    odds_tails tails;
    return deck_check_seen(call) && deck_read_list(call, &q.list) &&
           count_combos(call, &q.combos) &&
           read_bounds(call, DECK_COMBO_MIN, DECK_COMBO_MAX, q.combos, &q.bounds) &&
           find_chance(call, &q, &tails) && sheet_give_number(call, tails.done);
}

/* The first group that has fewer copies than its min, or SHEET_NONE. */
static size_t find_short_group(const deck_question *q) {
    for (size_t group = 0; group < q->list.groups; group++) {
        if (q->bounds[group].min > q->list.copies[group]) {
            return group;
        }
    }
    return SHEET_NONE;
}

bool fn_deckinv(sheet_call *call) {
    deck_question q;
    if (!read_question(call, DECK_MIN, &q)) {
        return false;
    }
    double chance = call->arg[DECK_CHANCE].number, seen;
    odds_status status = deck_cards_to_see(call->job, &q.list, q.bounds, chance, &seen);
    if (status == ODDS_UNREACHABLE) {
        size_t group = find_short_group(&q);
        return sheet_fail(call, SHEET_NUM, DECK_COPIES, group,
                          PHRASE(MSG_DECK_TOO_FEW_COPIES, q.bounds[group].min));
    }
    return sheet_check(call, status) && sheet_give_number(call, seen);
}

bool fn_deckcopies(sheet_call *call) {
    if (!deck_check_seen(call)) {
        return false;
    }
    const sheet_arg *arg = call->arg;
    double seen = arg[DECK_SEEN].number, min = arg[DECK_ONE_MIN].number, copies;
    odds_status status = deck_copies_to_play(call->job, arg[DECK_DECK].number, seen, min,
                                             arg[DECK_CHANCE].number, &copies);
    if (status == ODDS_UNREACHABLE) {
        return sheet_fail(call, SHEET_NUM, DECK_SEEN, SHEET_NONE,
                          PHRASE(MSG_DECK_TOO_FEW_SEEN, min));
    }
    return sheet_check(call, status) && sheet_give_number(call, copies);
}

bool fn_deckmull(sheet_call *call) {
    const sheet_arg *arg = call->arg, *hands = &arg[DECK_HANDS];
    size_t keep_min = arg[DECK_KEEP_MIN].given ? DECK_KEEP_MIN : DECK_NEEDED;
    size_t keep_max = arg[DECK_KEEP_MAX].given ? DECK_KEEP_MAX : DECK_MAX;
    deck_question q;
    deck_bounds *keep = NULL;
    if (!read_question(call, DECK_NEEDED, &q) || !read_bounds(call, keep_min, keep_max, 1, &keep)) {
        return false;
    }
    if (hands->rows > DECK_MAX_HANDS) {
        return sheet_fail(call, SHEET_NUM, DECK_HANDS, SHEET_NONE,
                          PHRASE(MSG_DECK_TOO_MANY_HANDS, (double)hands->rows, DECK_MAX_HANDS));
    }
    for (size_t i = 0; i < hands->rows; i++) {
        if (!check_hand(call, DECK_HANDS, i)) {
            return false;
        }
    }
    deck_mulligan rules = {keep, hands->entry, hands->rows, arg[DECK_DRAWS].number};
    double chance;
    return sheet_check(call,
                       deck_chance_with_mulligans(call->job, &q.list, q.bounds, &rules, &chance)) &&
           sheet_give_number(call, chance);
}

bool fn_deckswap(sheet_call *call) {
    deck_question q;
    if (!read_question(call, DECK_NEEDED, &q) || !check_hand(call, DECK_HAND, 0)) {
        return false;
    }
    double hand = call->arg[DECK_HAND].number, chance;
    if (hand > DECK_MAX_SWAPPED_HAND) {
        return sheet_fail(call, SHEET_NUM, DECK_HAND, SHEET_NONE,
                          PHRASE(MSG_TOO_LARGE, DECK_MAX_SWAPPED_HAND));
    }
    odds_status status = deck_chance_with_swap(call->job, &q.list, q.bounds, hand,
                                               call->arg[DECK_DRAWS].number, &chance);
    if (status == ODDS_UNREACHABLE) {
        return sheet_fail(call, SHEET_NUM, DECK_HAND, SHEET_NONE,
                          PHRASE(MSG_DECK_TOO_FEW_UNDEALT, q.list.cards - hand));
    }
    return sheet_check(call, status) && sheet_give_number(call, chance);
}

static sheet_message wording_of(deck_bounds bounds) {
    if (bounds.max == INFINITY) {
        return bounds.min > 0 ? MSG_DECK_GROUP_AT_LEAST : MSG_DECK_GROUP_FREE;
    }
    if (bounds.min == bounds.max) {
        return MSG_DECK_GROUP_EXACTLY;
    }
    return bounds.min > 0 ? MSG_DECK_GROUP_BETWEEN : MSG_DECK_GROUP_AT_MOST;
}

static void say_groups(sheet_call *call, const deck_question *q) {
    for (size_t group = 0; group < q->list.groups && group < MAX_GROUPS_SAID; group++) {
        deck_bounds b = q->bounds[group];
        sheet_say(call, PHRASE(wording_of(b), sheet_place(call, group), q->list.copies[group],
                               b.min, b.max));
    }
    if (q->list.groups > MAX_GROUPS_SAID) {
        sheet_say(call, PHRASE(MSG_DECK_MORE_GROUPS, (double)(q->list.groups - MAX_GROUPS_SAID)));
    }
    sheet_say(call, PHRASE(MSG_DECK_OTHERS, other_cards(&q->list)));
}

static void say_why_impossible(sheet_call *call, const deck_question *q) {
    double fewest = 0, most = other_cards(&q->list), seen = call->arg[DECK_SEEN].number;
    for (size_t group = 0; group < q->list.groups; group++) {
        fewest += q->bounds[group].min;
        most += fmin(q->bounds[group].max, q->list.copies[group]);
    }
    size_t group = find_short_group(q);
    if (group != SHEET_NONE) {
        sheet_say(call, PHRASE(MSG_DECK_NOTE_SHORT_GROUP, sheet_place(call, group)));
    } else if (fewest > seen) {
        sheet_say(call, PHRASE(MSG_DECK_NOTE_MINS_TOO_HIGH, fewest));
    } else if (most < seen) {
        sheet_say(call, PHRASE(MSG_DECK_NOTE_MAXES_TOO_LOW, most));
    }
}

bool fn_deckinfo(sheet_call *call) {
    deck_question q;
    odds_tails tails;
    if (!deck_check_seen(call) || !read_question(call, DECK_MIN, &q) ||
        !find_chance(call, &q, &tails)) {
        return false;
    }
    sheet_say(call, PHRASE(MSG_DECK_DRAW, q.list.cards, call->arg[DECK_SEEN].number));
    say_groups(call, &q);
    sheet_say(call, PHRASE(MSG_DECK_RESULT, tails.done));
    say_why_impossible(call, &q);
    size_t total_row = sheet_find_total_row(&call->arg[DECK_COPIES]);
    if (total_row != SHEET_NONE) {
        sheet_say_about(call, PHRASE(MSG_NOTE_TOTAL_ROW), DECK_COPIES,
                        sheet_number(q.list.copies[total_row]));
    }
    return sheet_give_said(call);
}
