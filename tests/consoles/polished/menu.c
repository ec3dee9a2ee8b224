/* Who hosts, and what the dial does in each menu. */
#include "game.h"

static void reset_session(void)
{
    g.host = g.peer = g.solo = false;
    g.rules = CLASSIC;
    g.board = 2;
    enter(TITLE);
}

void go_title(void)
{
    reset_session();
    link_send(MSG_FREE, NULL, 0);
}

static void claim(void)
{
    uint8_t data[4];
    for (int i = 0; i < 4; i++)
        data[i] = g.ticket >> 7 * i & 127;
    link_send(MSG_CLAIM, data, 4);
}

static void start(void)
{
    if (g.solo)
        g.peer = false;
    /* A solo game frees a waiting guest to play its own. */
    link_send(g.solo ? MSG_FREE : MSG_START, (uint8_t[]){(uint8_t)g.board, (uint8_t)g.rules}, 2);
    place_begin();
}

static void back_to(Phase phase, int cursor)
{
    enter(phase);
    g.cursor = cursor;
}

int menu_size(void)
{
    switch (g.phase) {
    case MAIN: return 4;
    case SETTINGS: return 3;
    case RULE_MENU: return RULES + 1;
    case BOARD_MENU: return BOARDS + 1;
    case METHOD: case AUTO: return 2;
    case OVER: return g.host ? 2 : 0;
    default: return 0;
    }
}

void menu_turn(int detent)
{
    int size = menu_size();
    if (size) {
        g.cursor = (g.cursor + detent + size) % size;
        if (g.phase == BOARD_MENU && g.cursor < BOARDS)
            g.board = g.cursor;
    } else if (g.phase == MANUAL) {
        place_pick(detent);
    } else if (g.phase == VOLUME || g.phase == GUEST || g.phase == TITLE || g.phase == TURN) {
        if (g.volume + detent >= 0 && g.volume + detent <= MAX_VOLUME)
            g.volume += detent;
        if (!g.volume)
            hal_sound_stop();
    } else {
        return;
    }
    play("tick", 0);
}

static void toggle_rule(int rule)
{
    if (rule == AGAIN && g.rules & SALVO) {
        notify("NOT AVAILABLE WITH SALVO", 1500);
        return;
    }
    g.rules ^= rule;
    if (g.rules & SALVO)
        g.rules &= ~AGAIN;
}

static void main_press(void)
{
    if (g.cursor == 3) {
        go_title();
    } else if (g.cursor == 2) {
        enter(SETTINGS);
    } else if (g.cursor == 0 && !g.peer) {
        notify("CONNECT A SECOND CONSOLE", 2000);
        claim();
    } else {
        g.solo = g.cursor == 1;
        back_to(BOARD_MENU, g.board);
    }
}

void menu_press(void)
{
    switch (g.phase) {
    case LOGO: case TITLE:
        g.host = true;
        g.ticket = (uint32_t)roll(1 << 28);
        claim();
        enter(MAIN);
        break;
    case MAIN: main_press(); break;
    case SETTINGS: enter(g.cursor == 0 ? RULE_MENU : g.cursor == 1 ? VOLUME : MAIN); break;
    case VOLUME: back_to(SETTINGS, 1); break;
    case RULE_MENU:
        if (g.cursor == RULES)
            enter(SETTINGS);
        else
            toggle_rule(1 << g.cursor);
        break;
    case BOARD_MENU:
        if (g.cursor == BOARDS || !(g.solo || g.peer))
            enter(MAIN);
        else
            start();
        break;
    case METHOD: case AUTO: case MANUAL: place_press(); break;
    case OVER:
        if (g.host && g.cursor == 0)
            start();
        else if (g.host)
            go_title();
        break;
    default: break;
    }
}

static void on_claim(const uint8_t *data)
{
    uint32_t ticket = 0;
    for (int i = 0; i < 4; i++)
        ticket |= (uint32_t)data[i] << 7 * i;
    /* Presses that cross on the wire go to the higher ticket; a draw means pressing again. */
    if (g.host && ticket == g.ticket) {
        reset_session();
    } else if (g.host && ticket < g.ticket) {
        claim();
    } else {
        g.host = g.solo = false;
        g.peer = true;
        enter(GUEST);
        link_send(MSG_JOIN, NULL, 0);
    }
}

void menu_message(int type, const uint8_t *data, int count)
{
    if (type == MSG_FREE && g.host && g.phase < METHOD) {
        g.peer = false;
        claim();
    } else if (type == MSG_FREE && g.phase > TITLE) {
        reset_session();
    } else if (type == MSG_CLAIM && count == 4 && g.phase < METHOD) {
        on_claim(data);
    } else if (type == MSG_JOIN && g.host) {
        g.peer = true;
    } else if (type == MSG_START && count == 2 && g.peer && !g.host && data[0] < BOARDS) {
        g.board = data[0];
        g.rules = data[1];
        place_begin();
    }
}
