/* Placing a fleet, and exchanging it for the other console's. */
#include "ob_console.h"

void ob_placing_begin(ObConsole *console)
{
    console->placing = (ObPlacing){0};
    ob_open(console, OB_SCREEN_METHOD);
}

static void open_editor(ObConsole *console, unsigned ship)
{
    console->placing.picked = ship;
    console->placing.selection = (ObSelection){0};
    ob_open(console, OB_SCREEN_EDITOR);
}

static void pick_first_unplaced(ObConsole *console)
{
    for (unsigned ship = 0; ship < console->rules.board->ship_count; ship++) {
        if (!console->placing.ours.placed[ship]) {
            open_editor(console, ship);
            return;
        }
    }
    ob_open(console, OB_SCREEN_COMPLETE);
}

static void declare_ready(ObConsole *console)
{
    ObPlacing *placing = &console->placing;
    for (unsigned ship = 0; ship < console->rules.board->ship_count; ship++) {
        ObBerth berth = placing->ours.berths[ship];
        ob_link_tell(&console->link, OB_NEWS_SHIP, 2 * ship + berth.vertical, berth.bow);
    }
    ob_link_tell(&console->link, OB_NEWS_READY, 0, 0);
    if (ob_is_solo(console))
        ob_computer_begin(&console->computer, &console->rules, &placing->theirs);
    if (ob_is_solo(console) || placing->they_are_ready)
        ob_play_begin(console);
    else
        ob_open(console, OB_SCREEN_STAND_BY);
}

void ob_placing_choose(ObConsole *console, unsigned meaning)
{
    if (meaning == OB_AUTO || meaning == OB_SHUFFLE)
        ob_fleet_shuffle(&console->placing.ours, &console->rules, &console->layouts);
    if (meaning == OB_AUTO)
        ob_open(console, OB_SCREEN_LAYOUT);
    else if (meaning == OB_MANUAL || meaning == OB_OK)
        pick_first_unplaced(console);
    else if (meaning == OB_READY)
        declare_ready(console);
}

void ob_placing_press(ObConsole *console, unsigned cell)
{
    ObPlacing *placing = &console->placing;
    if (console->screen < OB_SCREEN_LAYOUT || console->screen > OB_SCREEN_COMPLETE)
        return;
    if (ob_fleet_covers(&placing->ours, cell)) {
        unsigned ship = ob_fleet_ship_at(&placing->ours, cell);
        ob_fleet_lift(&placing->ours, &console->rules, ship);
        open_editor(console, ship);
    } else if (console->screen == OB_SCREEN_EDITOR) {
        placing->selection.cells[cell] = !placing->selection.cells[cell];
    }
}

static ObVerdict judge_selection(const ObConsole *console, ObBerth *berth)
{
    const ObPlacing *placing = &console->placing;
    return ob_fleet_judge(&placing->ours, &console->rules, placing->picked, &placing->selection, berth);
}

ObVerdict ob_editor_verdict(const ObConsole *console)
{
    ObBerth unused;
    return judge_selection(console, &unused);
}

void ob_editor_turn(ObConsole *console, int detent)
{
    ObPlacing *placing = &console->placing;
    for (int ship = (int)placing->picked + detent; ship >= 0 && ship < console->rules.board->ship_count; ship += detent) {
        if (!placing->ours.placed[ship]) {
            placing->picked = (unsigned)ship;
            return;
        }
    }
}

void ob_editor_push(ObConsole *console)
{
    ObBerth berth;
    if (judge_selection(console, &berth) != OB_LEGAL)
        return;
    ob_fleet_place(&console->placing.ours, &console->rules, console->placing.picked, berth);
    pick_first_unplaced(console);
}

void ob_placing_hear(ObConsole *console, ObNews news)
{
    ObPlacing *placing = &console->placing;
    if (news.kind == OB_NEWS_SHIP) {
        unsigned ship = news.first / 2;
        ObBerth berth = {news.second, news.first % 2};
        if (ship < console->rules.board->ship_count && ob_fleet_has_room(&placing->theirs, &console->rules, ship, berth))
            ob_fleet_place(&placing->theirs, &console->rules, ship, berth);
    } else if (news.kind == OB_NEWS_READY) {
        placing->they_are_ready = true;
        if (console->screen == OB_SCREEN_STAND_BY)
            ob_play_begin(console);
    }
}
