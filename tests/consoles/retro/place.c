/* Laying out a fleet, by hand or by dice. */
#include "console.h"

void place_begin(void)
{
    game = (Game){.aim = NONE, .flash = NONE};
    if (con.solo) {
        sea_shuffle(&game.theirs);
        game.their_fleet_in = true;
    }
    notice("", "");
    enter(ASK_METHOD);
}

void clear_marks(void)
{
    for (int cell = 0; cell < CELLS; cell++)
        game.marked[cell] = false;
}

int count_marks(void)
{
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        count += game.marked[cell];
    return count;
}

/* The ship on this line of the list; NONE is the READY line. */
int listed_ship(int item)
{
    for (int ship = 0; ship < SHIPS; ship++)
        if (in_play(ship) && item-- == 0)
            return ship;
    return NONE;
}

/* The first line with work left on it. */
static int next_item(void)
{
    int item = 0;
    while (listed_ship(item) != NONE && sea_find(&game.mine, listed_ship(item)) != NONE)
        item++;
    return item;
}

const char *selection_fault(void)
{
    int first = NONE, last = NONE, count = count_marks(), length = ship_length[listed_ship(con.cursor)];
    bool row = true, column = true, crowded = false;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!game.marked[cell])
            continue;
        if (first == NONE)
            first = cell;
        last = cell;
        row &= cell / SIDE == first / SIDE;
        column &= cell % SIDE == first % SIDE;
        crowded |= sea_crowded(&game.mine, cell);
    }
    if (!row && !column)
        return "SHIPS MUST BE IN A STRAIGHT LINE";
    if (count && (last - first) / (row ? 1 : SIDE) + 1 != count)
        return "?GAP IN SHIP";
    if (crowded)
        return "?SHIPS MAY NOT TOUCH";
    if (count > length)
        return "?TOO MANY CELLS";
    return count < length ? "?MORE CELLS NEEDED" : NULL;
}

static void refuse(const char *why)
{
    notice(why, "");
    play("buzz");
}

void place_cell(int cell)
{
    int there = game.mine.ship[cell] - 1, ship = listed_ship(con.cursor);
    if (there != NONE) {
        sea_lift(&game.mine, there);
        clear_marks();
        enter(EDIT);
        while (listed_ship(con.cursor) != there)
            con.cursor++;
        notice("LIFTED ", ship_name[there]);
        play("beep");
    } else if (con.phase == EDIT && ship != NONE && sea_find(&game.mine, ship) == NONE) {
        game.marked[cell] = !game.marked[cell];
        notice("", "");
        play("beep");
    }
}

static void confirm(void)
{
    int ship = listed_ship(con.cursor);
    if (ship == NONE) {
        if (next_item() != con.cursor) {
            refuse("?PLACE EVERY SHIP FIRST");
            return;
        }
        enter(STAND_BY);
        if (con.linked)
            link_send_fleet();
    } else if (sea_find(&game.mine, ship) == NONE) {
        if (selection_fault()) {
            refuse(selection_fault());
            return;
        }
        for (int cell = 0; cell < CELLS; cell++)
            if (game.marked[cell])
                game.mine.ship[cell] = ship + 1;
        clear_marks();
        con.cursor = next_item();
    }
    notice("", "");
    play("beep");
}

void place_press(void)
{
    if (con.phase == EDIT) {
        confirm();
        return;
    }
    play("beep");
    if (con.phase == ASK_METHOD && con.cursor == 0) {
        sea_shuffle(&game.mine);
        enter(AUTO);
    } else if (con.phase == AUTO && con.cursor == 1) {
        sea_shuffle(&game.mine);
    } else {
        enter(EDIT);
        con.cursor = next_item();
    }
}
