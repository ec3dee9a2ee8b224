/* The title screen and the menus. */
#include "ob_console.h"

void ob_open(ObConsole *console, ObScreen screen)
{
    console->screen = screen;
    console->cursor = 0;
    console->timer = HAL_NEVER;
    console->refused = OB_NO_CELL;
    console->needs_drawing = true;
}

void ob_title_open(ObConsole *console)
{
    hal_sound_stop();
    console->rules = (ObRules){ob_board_of_size(OB_GRID), OB_DEFAULT_SWITCHES};
    ob_open(console, OB_SCREEN_TITLE);
}

static unsigned turned(unsigned position, int detent, unsigned last)
{
    if (detent > 0)
        return position < last ? position + 1 : last;
    return position ? position - 1 : 0;
}

void ob_title_turn(ObConsole *console, int detent) { console->volume = turned(console->volume, detent, OB_LOUDEST); }

const ObMenu *ob_menu(const ObConsole *console)
{
    switch (console->screen) {
    case OB_SCREEN_MODE:
        return ob_is_solo(console) ? &OB_MENUS.mode_alone : &OB_MENUS.mode;
    case OB_SCREEN_BOARD:
        return &OB_MENUS.board;
    case OB_SCREEN_RULES:
        return &OB_MENUS.rules;
    case OB_SCREEN_METHOD:
        return &OB_MENUS.placing;
    case OB_SCREEN_LAYOUT:
        return &OB_MENUS.layout;
    case OB_SCREEN_COMPLETE:
        return &OB_MENUS.complete;
    case OB_SCREEN_REVEAL:
        return ob_is_host(console) ? &OB_MENUS.end : NULL;
    default:
        return NULL;
    }
}

void ob_menu_turn(ObConsole *console, int detent)
{
    const ObMenu *menu = ob_menu(console);
    if (menu)
        console->cursor = turned(console->cursor, detent, menu->count - 1);
}

static void start_game(ObConsole *console)
{
    ob_link_tell(&console->link, OB_NEWS_GAME, console->rules.board->size, console->rules.switches);
    ob_placing_begin(console);
}

void ob_menu_push(ObConsole *console)
{
    const ObMenu *menu = ob_menu(console);
    if (!menu)
        return;
    unsigned meaning = menu->items[console->cursor].meaning;
    switch (console->screen) {
    case OB_SCREEN_MODE:
        if (meaning == OB_SOLO)
            ob_link_go_alone(&console->link);
        ob_open(console, OB_SCREEN_BOARD);
        break;
    case OB_SCREEN_BOARD:
        console->rules.board = ob_board_of_size(meaning);
        ob_open(console, OB_SCREEN_RULES);
        break;
    case OB_SCREEN_RULES:
        if (meaning == OB_START)
            start_game(console);
        else
            ob_rule_flip(&console->rules, (ObSwitch)meaning);
        break;
    case OB_SCREEN_REVEAL:
        if (meaning == OB_NEW_GAME)
            start_game(console);
        else
            ob_link_go_free(&console->link);
        break;
    default:
        ob_placing_choose(console, meaning);
    }
}
