/* Placing the fleet, from the choice of method until both fleets are in. */
#include "console.h"
#include "panel.h"

typedef enum { METHOD, PROPOSAL, EDITING, STANDING_BY } Stage;

static struct Berth {
    Stage stage;
    bool second_item;
    unsigned ship; /* in hand; NONE when all are placed */
    bool marked[CELLS];
    unsigned count, first, last;
    bool refused, theirs_in;
} berth;

static void take_next_ship(unsigned from, int way)
{
    berth.ship = NONE;
    for (int i = 1; i <= SHIPS && berth.ship == NONE; i++) {
        unsigned ship = (unsigned)((int)from + SHIPS + i * way) % SHIPS;
        if (ship_in_play(ship) && sea_bow(&console.mine, ship) == NONE)
            berth.ship = ship;
    }
}

static void survey(void)
{
    berth.count = 0;
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (berth.marked[cell]) {
            if (!berth.count++)
                berth.first = cell;
            berth.last = cell;
        }
}

static void clear_marks(void)
{
    for (unsigned cell = 0; cell < CELLS; cell++)
        berth.marked[cell] = false;
    berth.count = 0;
}

/* Being too short is left out: that is only unfinished work. */
static const char *fault(void)
{
    bool one_row = true, one_column = true, has_room = true;
    if (!berth.count)
        return NULL;
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (berth.marked[cell]) {
            one_row &= cell / PITCH == berth.first / PITCH;
            one_column &= cell % PITCH == berth.first % PITCH;
            has_room &= sea_cell_free(&console.mine, cell);
        }
    if (!one_row && !one_column)
        return "SHIPS MUST BE IN A STRAIGHT LINE";
    if ((berth.last - berth.first) / (one_row ? 1 : PITCH) + 1 != berth.count)
        return "Ships must have no gaps";
    if (berth.count > SHIP_CLASS[berth.ship].length)
        return "Too many cells for this ship";
    return has_room ? NULL : "Too close to another ship";
}

static bool legal(void) { return berth.count && berth.count == SHIP_CLASS[berth.ship].length && !fault(); }

static void ready(void)
{
    Message message = {.type = MSG_FLEET};
    for (unsigned ship = 0; ship < SHIPS; ship++) {
        unsigned bow = sea_bow(&console.mine, ship);
        message.data[2 * ship] = (uint8_t)bow;
        message.data[2 * ship + 1] = bow + PITCH < CELLS && console.mine.ship[bow + PITCH] == ship;
    }
    console_tell(message);
    berth.stage = STANDING_BY;
    if (berth.theirs_in)
        battle_open();
}

static void hear(const Message *message)
{
    if (message->type != MSG_FLEET)
        return;
    sea_clear(&console.theirs);
    for (unsigned ship = 0; ship < SHIPS; ship++)
        if (ship_in_play(ship))
            sea_put(&console.theirs, ship, message->data[2 * ship], message->data[2 * ship + 1]);
    berth.theirs_in = sea_placed(&console.theirs) == fleet_size();
    if (berth.theirs_in && berth.stage == STANDING_BY)
        battle_open();
}

static void confirm(void)
{
    berth.refused = !legal();
    if (berth.refused)
        return;
    sea_put(&console.mine, berth.ship, berth.first, berth.last - berth.first >= PITCH);
    clear_marks();
    take_next_ship(berth.ship, 1);
}

static void push(void)
{
    if (berth.stage == EDITING) {
        if (berth.ship == NONE)
            ready();
        else
            confirm();
    } else if (berth.stage != STANDING_BY) {
        /* On both menus the first item deals a layout and the second goes on to editing. */
        if (!berth.second_item)
            sea_shuffle(&console.mine);
        berth.stage = berth.second_item ? EDITING : PROPOSAL;
        take_next_ship(SHIPS - 1, 1);
    }
}

static void turn(int detent)
{
    berth.refused = false;
    berth.second_item = detent > 0;
    if (berth.stage == EDITING && berth.ship != NONE)
        take_next_ship(berth.ship, detent);
}

static void key(unsigned cell)
{
    if (berth.stage == METHOD || berth.stage == STANDING_BY || !board_has(cell))
        return;
    berth.refused = false;
    if (console.mine.ship[cell] != NONE) {
        berth.ship = console.mine.ship[cell];
        berth.stage = EDITING;
        sea_lift(&console.mine, berth.ship);
        clear_marks();
    } else if (berth.ship != NONE) {
        berth.marked[cell] = !berth.marked[cell];
        survey();
    }
}

static void draw_rules(void)
{
    unsigned row = 4;
    if (settings.rule[FIRE_AGAIN])
        panel_text(row++, 0, "Hit - Fire Again: On");
    if (settings.rule[SALVO])
        panel_text(row++, 0, "Salvo: On");
    if (settings.rule[ONE_HIT])
        panel_text(row++, 0, "One-Hit Sink: On");
    if (!settings.rule[CAN_TOUCH])
        panel_text(row++, 0, "Ships Can Touch: Off");
    if (!settings.rule[ANNOUNCE] && row < HAL_SCREEN_ROWS)
        panel_text(row, 0, "Announce Ship Sunk: Off");
}

static void draw_ship_in_hand(void)
{
    const ShipClass *ship = &SHIP_CLASS[berth.ship];
    HalLook look = legal() ? HAL_STEADY(WHITE) : HAL_PULSE(WHITE, 1100);
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (berth.marked[cell])
            panel_light(cell, look);
    panel_text(1, 0, "> %s, %u cells", ship->name, (unsigned)ship->length);
    panel_text(2, 2, berth.count ? "Marked %u: %c to %c" : "Marked %u", berth.count, berth.first, berth.last);
    if (fault())
        panel_text(3, 0, "%s", fault());
    else if (legal())
        panel_text(3, 0, "Press the dial to confirm");
    else if (berth.refused)
        panel_text(3, 0, "Too few cells for this ship");
}

static void draw(void)
{
    unsigned side = (unsigned)board_side();
    panel_sea(&console.mine, WHITE);
    panel_text(0, 0, "YOUR FLEET  %ux%u", side, side);
    panel_text(0, 22, "Placed %u/%u", sea_placed(&console.mine), fleet_size());
    draw_rules();
    if (berth.stage == STANDING_BY) {
        panel_text(2, 0, "STAND BY FOR OTHER PLAYER");
    } else if (berth.stage != EDITING) {
        panel_item(1, !berth.second_item, berth.stage == METHOD ? "Auto placement" : "Shuffle");
        panel_item(2, berth.second_item, berth.stage == METHOD ? "Manual placement" : "OK");
    } else if (berth.ship == NONE) {
        panel_item(1, true, "Ready");
        panel_text(3, 0, "Press a ship to lift it");
    } else {
        draw_ship_in_hand();
    }
}

static const Page BERTH = {.key = key, .push = push, .turn = turn, .hear = hear, .draw = draw};

void berth_open(void)
{
    berth = (struct Berth){.ship = NONE, .theirs_in = console.role == SOLO};
    console.engaged = true;
    hal_sound_stop();
    sea_clear(&console.mine);
    if (console.role == SOLO)
        sea_shuffle(&console.theirs);
    console_open(&BERTH);
}
