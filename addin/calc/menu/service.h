/* The UNO service org.lootodds.Menu. Its commands are "explain", "check" and "manual".
 *
 * The menu calls XJobExecutor::trigger(command), through the URL service:org.lootodds.Menu?command,
 * and the outcome is shown. A program calls XJob::execute with the named values Command and
 * Document, and is given the outcome, or a void if there is none:
 *
 *   explain   the text of the box, for the document's active cell
 *   check     the text of the box
 *   findings  a row of five texts for each finding: kind, cell, error, formula and words
 *   manual    the URL of its first page */
#ifndef LOOTODDS_CALC_MENU_SERVICE_H
#define LOOTODDS_CALC_MENU_SERVICE_H

#include "calc/object.h"

/* NULL if there is no memory. */
calc_object *calc_new_menu(uno_Interface *services);

#endif
