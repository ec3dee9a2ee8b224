/* The questions before and after a game, one to a screen. */
#include "console.h"

enum { QUESTIONS = 5 };
/* Salvo comes first because its answer can bar the next one. */
const Question questions[QUESTIONS] = {
    {"SALVO?", SALVO},           {"HIT - FIRE AGAIN?", AGAIN},      {"ONE-HIT SINK?", ONE_HIT},
    {"SHIPS CAN TOUCH?", TOUCH}, {"ANNOUNCE SHIP SUNK?", ANNOUNCE},
};

void go_title(void)
{
    con.host = con.solo = con.linked = false;
    con.their_pace = (Pace){0};
    setup = (Setup){.board = 2, .rules = CLASSIC};
    notice("", "");
    enter(TITLE);
    link_send(MSG_HELLO, NULL, 0);
}

int menu_length(void)
{
    switch (con.phase) {
    case ASK_PLAYERS: case ASK_CHANGE: case ASK_RULE: case ASK_METHOD: case AUTO: return 2;
    case ASK_BOARD: return BOARDS;
    case EDIT: return sea_afloat(&game.mine) + 1;
    case OVER: return con.host ? 2 : 0;
    default: return 0;
    }
}

static void start_game(void)
{
    if (con.linked)
        link_send(MSG_SETUP, &setup, sizeof setup);
    place_begin();
}

static void ask_rule(int question)
{
    if (question == QUESTIONS) {
        start_game();
        return;
    }
    enter(ASK_RULE);
    con.question = question;
    con.cursor = rule(questions[question].rule);
}

static bool answer_rule(void)
{
    unsigned which = questions[con.question].rule;
    if (con.cursor && which == AGAIN && rule(SALVO)) {
        notice("?NOT WITH SALVO", "");
        return false;
    }
    setup.rules = con.cursor ? setup.rules | which : setup.rules & ~which;
    ask_rule(con.question + 1);
    return true;
}

static bool answer_players(void)
{
    if (con.cursor == 0 && !con.linked) {
        notice("?NO SECOND CONSOLE", "");
        link_send(MSG_CLAIM, &con.ticket, sizeof con.ticket);
        return false;
    }
    if (con.cursor == 1) {
        con.solo = true;
        con.linked = false;
        con.their_pace = (Pace){0};
        link_send(MSG_LEAVE, NULL, 0);
    }
    notice("", "");
    enter(ASK_BOARD);
    con.cursor = setup.board;
    return true;
}

void wizard_press(void)
{
    bool accepted = true;
    switch (con.phase) {
    case TITLE:
        con.host = true;
        con.ticket = random_below(UINT32_MAX) ^ hal_now();
        link_send(MSG_CLAIM, &con.ticket, sizeof con.ticket);
        enter(ASK_PLAYERS);
        break;
    case ASK_PLAYERS:
        accepted = answer_players();
        break;
    case ASK_BOARD:
        setup.board = con.cursor;
        enter(ASK_CHANGE);
        break;
    case ASK_CHANGE:
        ask_rule(con.cursor ? 0 : QUESTIONS);
        break;
    case ASK_RULE:
        accepted = answer_rule();
        break;
    case OVER:
        if (!con.host)
            return;
        if (con.cursor == 0) {
            start_game();
            break;
        }
        if (con.linked)
            link_send(MSG_LEAVE, NULL, 0);
        go_title();
        break;
    default:
        return;
    }
    play(accepted ? "beep" : "buzz");
}
