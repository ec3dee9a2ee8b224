#include "gunner.h"

#include "dice.h"

enum { OPEN_WATER = 1, BESIDE_HIT, IN_LINE };

static bool is_lead(const uint8_t *mark, unsigned cell) { return cell != NONE && mark[cell] == HIT; }

static unsigned promise(const uint8_t *mark, unsigned cell)
{
    static const int WAYS[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    unsigned best = OPEN_WATER;
    if (settings.rule[ONE_HIT]) /* a ship that was hit needs no finishing */
        return best;
    for (unsigned way = 0; way < 4; way++) {
        int across = WAYS[way][0], down = WAYS[way][1];
        if (!is_lead(mark, board_step(cell, across, down)))
            continue;
        if (is_lead(mark, board_step(cell, 2 * across, 2 * down)))
            return IN_LINE;
        best = BESIDE_HIT;
    }
    return best;
}

unsigned gunner_choose(const uint8_t mark[CELLS], const bool called[CELLS])
{
    unsigned choice = NONE, best = 0, equals = 0;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        if (!board_has(cell) || mark[cell] != UNTRIED || called[cell])
            continue;
        unsigned worth = promise(mark, cell);
        if (worth > best) {
            best = worth;
            equals = 0;
        }
        if (worth == best && dice_roll(++equals) == 0)
            choice = cell;
    }
    return choice;
}
