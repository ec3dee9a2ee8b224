/* Boards, ships and legal layouts. */
#include "game.h"

const char *const SHIP_NAME[SHIPS] = {
    "MEGA CARRIER", "ANTISUB CRUISER", "BATTLESHIP", "FRIGATE", "SUBMARINE", "DESTROYER", "PATROL BOAT", "TORPEDO BOAT",
};
const uint8_t SHIP_LENGTH[SHIPS] = {6, 5, 4, 4, 3, 3, 2, 2};
static const uint8_t ROSTER[BOARDS] = {0xD0, 0x74, 0x76, 0xFF};

int board_side(void) { return 6 + 2 * g.board; }
bool inside(int row, int column) { return row >= 0 && column >= 0 && row < board_side() && column < board_side(); }
bool on_board(int cell) { return inside(cell / SIDE, cell % SIDE); }
bool in_play(int ship) { return ROSTER[g.board] >> ship & 1; }

int afloat(const Fleet *fleet)
{
    int count = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        count += in_play(ship) && !(fleet->sunk >> ship & 1);
    return count;
}

/* Whether the ships already placed forbid this square. */
bool crowded(const Fleet *fleet, int cell)
{
    int reach = g.rules & TOUCH ? 0 : 1;
    for (int row = cell / SIDE - reach; row <= cell / SIDE + reach; row++)
        for (int column = cell % SIDE - reach; column <= cell % SIDE + reach; column++)
            if (inside(row, column) && fleet->at[row * SIDE + column])
                return true;
    return false;
}

static bool drop(Fleet *fleet, int ship)
{
    int length = SHIP_LENGTH[ship], along = roll(board_side() - length + 1), across = roll(board_side());
    int stride = roll(2) ? 1 : SIDE, bow = along * stride + across * (SIDE + 1 - stride);
    for (int i = 0; i < length; i++)
        if (crowded(fleet, bow + i * stride))
            return false;
    for (int i = 0; i < length; i++)
        fleet->at[bow + i * stride] = (uint8_t)(ship + 1);
    return true;
}

void fleet_shuffle(Fleet *fleet)
{
    /* Early ships can leave no room for later ones, so a stalled layout starts afresh. */
    for (int ship = 0; ship < SHIPS;) {
        *fleet = (Fleet){0};
        ship = 0;
        for (int tries = 0; ship < SHIPS && tries < 400; tries++)
            ship += !in_play(ship) || drop(fleet, ship);
    }
}
