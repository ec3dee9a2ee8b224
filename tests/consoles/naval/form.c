/* The host's settings form. A press enters a field, turning changes it, and a second press leaves it. */
#include "console.h"
#include "panel.h"
#include "sound.h"

enum { BOARD_FIELD, FIRST_RULE, START = FIRST_RULE + RULES, CANCEL, VALUE_COLUMN = 23 };

static const char *const RULE_NAME[RULES] = {
    "Hit - Fire Again", "Salvo", "One-Hit Sink", "Ships Can Touch", "Announce Ship Sunk",
};

static int field;
static bool editing;

static bool greyed(int which) { return which == FIRST_RULE + FIRE_AGAIN && settings.rule[SALVO]; }
static bool has_opponent(void) { return console.role == SOLO || console.linked; }

void form_start_game(void)
{
    uint8_t bits = 0;
    for (unsigned rule = 0; rule < RULES; rule++)
        bits |= (uint8_t)(settings.rule[rule] << rule);
    sound_set(sound_level()); /* both consoles count revisions from here */
    console_tell((Message){MSG_SETUP, {settings.board, bits, (uint8_t)sound_level()}});
    berth_open();
}

void form_hear_setup(const Message *message)
{
    if (console.role != GUEST || message->data[0] >= BOARDS)
        return;
    settings.board = message->data[0];
    for (unsigned rule = 0; rule < RULES; rule++)
        settings.rule[rule] = message->data[1] >> rule & 1;
    sound_set(message->data[2]);
    berth_open();
}

static void push(void)
{
    if (field == CANCEL)
        title_open("");
    else if (field != START)
        editing = !editing;
    else if (has_opponent())
        form_start_game();
}

static void edit(int detent)
{
    if (field == BOARD_FIELD) {
        int board = settings.board + detent;
        if (board >= 0 && board < BOARDS)
            settings.board = (uint8_t)board;
        return;
    }
    settings.rule[field - FIRST_RULE] ^= true;
    if (settings.rule[SALVO])
        settings.rule[FIRE_AGAIN] = false;
}

static void turn(int detent)
{
    if (editing) {
        edit(detent);
        return;
    }
    do
        field = (field + detent + CANCEL + 1) % (CANCEL + 1);
    while (greyed(field));
}

static void draw(void)
{
    unsigned side = (unsigned)board_side();
    panel_water();
    if (has_opponent())
        panel_text(0, 0, "%s setup: %u ships, %u cells", console.role == SOLO ? "Solo" : "Host", fleet_size(),
                   fleet_cells());
    else
        panel_text(0, 0, "Host setup: no second console");
    panel_item(1, field == BOARD_FIELD, "Board");
    panel_text(1, VALUE_COLUMN, editing && field == BOARD_FIELD ? "[%ux%u]" : " %ux%u", side, side);
    for (int rule = 0; rule < RULES; rule++) {
        int which = FIRST_RULE + rule;
        unsigned row = (unsigned)which + 1;
        const char *frame = greyed(which) ? "(%s) n/a" : editing && field == which ? "[%s]" : " %s";
        panel_item(row, field == which, RULE_NAME[rule]);
        panel_text(row, VALUE_COLUMN, frame, settings.rule[rule] ? "On" : "Off");
    }
    panel_item(7, field == START, "Start");
    panel_text(7, 16, field == CANCEL ? "> Cancel" : "  Cancel");
}

static const Page FORM = {.push = push, .turn = turn, .draw = draw};

void form_open(void)
{
    field = BOARD_FIELD;
    editing = false;
    console_open(&FORM);
}
