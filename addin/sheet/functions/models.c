/* The questions that any model answers. */
#include "sheet/model/part.h"
#include "sheet/model/questions.h"

bool fn_oddsexp(sheet_call *call) {
    return sheet_ask_model(call, NULL, sheet_ask_exp);
}

bool fn_oddssd(sheet_call *call) {
    return sheet_ask_model(call, NULL, sheet_ask_sd);
}

bool fn_oddsprob(sheet_call *call) {
    return sheet_ask_model(call, NULL, sheet_ask_prob);
}

bool fn_oddsinv(sheet_call *call) {
    return sheet_ask_model(call, NULL, sheet_ask_inv);
}

bool fn_oddssim(sheet_call *call) {
    return sheet_ask_model(call, NULL, sheet_ask_sim);
}

bool fn_oddsinfo(sheet_call *call) {
    return sheet_ask_model(call, NULL, sheet_ask_info);
}

bool fn_oddsmiss(sheet_call *call) {
    return sheet_ask_model(call, NULL, sheet_ask_miss);
}

bool fn_oddscount(sheet_call *call) {
    return sheet_ask_model(call, NULL, sheet_ask_count);
}
