/* Hiding the fleet, by hand or by shuffle. */
#include "link.h"
#include "toy.h"

enum { LIST_TOP = 3, LIST_HEIGHT = 3 };
enum { EXTRA_READY, EXTRA_VOLUME, EXTRA_RESTART, EXTRAS }; /* the items below the ships */

static uint8_t roster[SHIPS];
static int ships, cursor;
static bool picked[CELLS];
static const char *grumble; /* why the last press did nothing */

static void hand_begin(int item);

/* Every placing screen carries the rules that differ from the classic game. */
static void draw_dock(const char *heading)
{
    paint_sea(&ours, true);
    say(0, "YOUR FLEET: ");
    say_more(0, heading);
    say(1, rule(RULE_SALVO) ? "+Salvo " : rule(RULE_AGAIN) ? "+Hit - Fire Again " : "");
    say_more(1, rule(RULE_ONE_HIT) ? "+One-Hit Sink" : "");
    say(2, rule(RULE_TOUCH) ? "" : "+No touching ");
    say_more(2, rule(RULE_ANNOUNCE) ? "" : "+No sunk announce");
}

static bool placed(int item) { return ours.fleet.bow[roster[item]] != NOWHERE; }
static bool holding_ship(void) { return cursor < ships && !placed(cursor); }

/* With every ship placed, this is the Ready item. */
static int first_unplaced(void)
{
    int item = 0;
    while (item < ships && placed(item))
        item++;
    return item;
}

static void drop_picks(void)
{
    for (int cell = 0; cell < CELLS; cell++)
        picked[cell] = false;
    grumble = NULL;
}

typedef struct {
    int count, bow, stride;
    const char *fault; /* NULL if they make the ship in hand */
} Picks;

static Picks judge_picks(void)
{
    Picks picks = {0};
    bool one_row = true, one_column = true, crowded = false;
    int stern = 0, length = KINDS[roster[cursor]].length;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!picked[cell])
            continue;
        if (!picks.count++)
            picks.bow = cell;
        stern = cell;
        one_row &= cell / GRID == picks.bow / GRID;
        one_column &= cell % GRID == picks.bow % GRID;
        crowded |= fleet_crowds(&ours.fleet, cell);
    }
    picks.stride = one_row ? 1 : GRID;
    if (!picks.count)
        picks.fault = "Press the squares it sits on.";
    else if (!one_row && !one_column)
        picks.fault = "SHIPS MUST BE IN A STRAIGHT LINE";
    else if (stern - picks.bow != (picks.count - 1) * picks.stride)
        picks.fault = "Oops, no gaps! It would leak.";
    else if (crowded)
        picks.fault = "Too cosy! Ships can't touch.";
    else if (picks.count > length)
        picks.fault = "Too long! Take a square away.";
    else if (picks.count < length)
        picks.fault = "Too short so far. Keep going!";
    return picks;
}

static bool lift(int ship)
{
    for (int item = 0; item < ships; item++) {
        if (roster[item] == ship) {
            ours.fleet.bow[ship] = NOWHERE;
            sound_blip("tick");
            hand_begin(item);
            return true;
        }
    }
    return false;
}

static void standby_tick(void)
{
    if (me.role == SOLO || (friend_in_round() && pal.ready))
        battle_begin();
}

static void standby_draw(void)
{
    draw_dock("all tucked in");
    say(4, "STAND BY FOR OTHER PLAYER");
    say(5, "No peeking, now!");
    say_volume(7);
}

static void declare_ready(void)
{
    static const Scene STANDBY = {
        .tick = standby_tick, .draw = standby_draw, .turn = volume_turn, .push = title_ask_to_leave};
    me.fleet = ours.fleet;
    me.ready = true;
    sound_blip("ding");
    go(&STANDBY);
}

static void hand_draw(void)
{
    static const char *const LABELS[EXTRAS] = {"Ready", "Volume", "Start over"};
    draw_dock("hide your boats");
    for (int item = 0; item < ships + EXTRAS; item++) {
        int row = list_row(item, cursor, ships + EXTRAS, LIST_TOP, LIST_HEIGHT);
        if (item >= ships) {
            say_more(row, LABELS[item - ships]);
            continue;
        }
        say_more(row, placed(item) ? "[x] " : "[ ] ");
        say_more(row, KINDS[roster[item]].name);
        say_more(row, " (");
        say_number(row, KINDS[roster[item]].length);
        say_more(row, ")");
    }
    if (holding_ship()) {
        const char *fault = judge_picks().fault;
        say(7, fault ? fault : "Lovely! Press the dial to place.");
        for (int cell = 0; cell < CELLS; cell++)
            if (picked[cell])
                paint(cell, fault ? HAL_PULSE(WHITE, 900) : HAL_STEADY(WHITE));
    } else {
        say(7, grumble ? grumble : "Press a boat to lift it out.");
    }
}

static void refuse(const char *why)
{
    grumble = why;
    sound_blip("oops");
}

static void hand_key(int cell)
{
    if (cell == NOWHERE || lift(fleet_ship_at(&ours.fleet, cell)))
        return;
    if (holding_ship()) {
        picked[cell] = !picked[cell];
        sound_blip("tick");
    } else if (first_unplaced() < ships) {
        refuse("Turn the dial to pick a boat.");
    }
}

static void hand_turn(int detents)
{
    int before = cursor;
    list_turn(&cursor, ships + EXTRAS, detents);
    if (cursor != before)
        drop_picks();
}

static void place_ship(void)
{
    Picks picks = judge_picks();
    if (picks.fault) {
        sound_blip("oops");
        return;
    }
    ours.fleet.bow[roster[cursor]] = picks.bow;
    ours.fleet.stride[roster[cursor]] = picks.stride;
    sound_blip("ding");
    hand_begin(first_unplaced());
}

static void hand_push(void)
{
    if (holding_ship())
        place_ship();
    else if (cursor < ships)
        lift(roster[cursor]);
    else if (cursor == ships + EXTRA_VOLUME)
        popup_volume();
    else if (cursor == ships + EXTRA_RESTART)
        popup_ask("Tip all your boats out?", "Yes, tip them out", "No, keep them", false, dock_begin);
    else if (first_unplaced() < ships)
        refuse("Wait! A boat is still on land.");
    else
        declare_ready();
}

static void hand_begin(int item)
{
    static const Scene HAND = {.draw = hand_draw, .key = hand_key, .turn = hand_turn, .push = hand_push};
    cursor = item;
    drop_picks();
    go(&HAND);
}

static void auto_draw(void)
{
    static const char *const ITEMS[] = {"Shuffle", "OK"};
    draw_dock("how about this?");
    list_draw(ITEMS, cursor, 2, LIST_TOP + 1, 2);
    say(7, "Press a boat to lift it out.");
}

static void auto_key(int cell) { lift(fleet_ship_at(&ours.fleet, cell)); }
static void auto_turn(int detents) { list_turn(&cursor, 2, detents); }

static void auto_push(void)
{
    sound_blip("ding");
    if (cursor == 0)
        fleet_shuffle(&ours.fleet);
    else
        hand_begin(ships + EXTRA_READY);
}

static void method_draw(void)
{
    static const char *const ITEMS[] = {"Hide them for me (auto)", "I'll do it by hand (manual)", "Volume",
                                        "Stop playing"};
    draw_dock("time to hide!");
    list_draw(ITEMS, cursor, 4, LIST_TOP, LIST_HEIGHT);
    say(7, "How shall we place your boats?");
}

static void method_turn(int detents) { list_turn(&cursor, 4, detents); }

static void method_push(void)
{
    static const Scene AUTO = {.draw = auto_draw, .key = auto_key, .turn = auto_turn, .push = auto_push};
    if (cursor == 0) {
        fleet_shuffle(&ours.fleet);
        cursor = 1;
        go(&AUTO);
    } else if (cursor == 1) {
        hand_begin(0);
    } else if (cursor == 2) {
        popup_volume();
    } else {
        title_ask_to_leave();
    }
}

void dock_begin(void)
{
    static const Scene METHOD = {.draw = method_draw, .turn = method_turn, .push = method_push};
    ours = (Sea){0};
    fleet_clear(&ours.fleet);
    ships = cursor = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        if (in_play(ship))
            roster[ships++] = ship;
    go(&METHOD);
}
