#include "core/chain/solve.h"

#include "core/chain/dense.h"

/* Small chains are always left to the sparse method, whose means are right to the last digit. */
static const double LEAST_TRIAL_WORK = 1e5;

/* About what the sparse method spends on a move if removing states adds no new ones. */
static const double LEAST_WORK_PER_MOVE = 60;

/* How many moves the removals add is known only by making them. So the sparse method is tried for
 * as long as the dense one would take. */
odds_status chain_solve(const chain_layout *layout, odds_job *job, chain_outlook *outlook,
                        double *sd) {
    double trial = LEAST_TRIAL_WORK + chain_dense_work(layout);
    if (LEAST_WORK_PER_MOVE * (double)layout->rules.first[layout->rules.states] <= trial) {
        odds_loan loan = odds_lend(job, trial);
        odds_status status = chain_solve_sparse(layout, job, outlook, sd, NULL);
        odds_end_loan(job, loan);
        if (status != ODDS_TOO_MUCH_WORK || isinf(trial)) {
            return status;
        }
    }
    odds_status status = chain_solve_dense(layout, job, outlook, sd);
    return status == ODDS_NO_CONVERGENCE ? chain_solve_sparse(layout, job, outlook, sd, NULL)
                                         : status;
}
