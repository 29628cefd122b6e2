#include "core/model/curve.h"

#include <math.h>

odds_status odds_curve_reserve(odds_curve *curve, odds_job *job, double points) {
    if (points <= (double)curve->room) {
        return ODDS_OK;
    }
    if (points > ODDS_CURVE_LIMIT) {
        return ODDS_TOO_MUCH_WORK;
    }
    size_t room = (size_t)fmin(fmax(points, 1.5 * (double)curve->room + 64), ODDS_CURVE_LIMIT);
    odds_tails *at = odds_resize(job, curve->at, room, sizeof *at);
    if (!at) {
        room = (size_t)points; /* near the limit of memory, there is none to spare */
        at = odds_resize(job, curve->at, room, sizeof *at);
    }
    if (!at) {
        return ODDS_NO_MEMORY;
    }
    curve->at = at;
    curve->room = room;
    return ODDS_OK;
}
