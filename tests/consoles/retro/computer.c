/* The solo opponent. It looks only at cells that it has fired on. */
#include "sea.h"

static bool wounded(const Sea *sea, int x, int y)
{
    int cell = y * SIDE + x;
    if (!inside(x, y) || !sea->fired[cell] || !sea->ship[cell])
        return false;
    return !(rule(ANNOUNCE) && sea->down[sea->ship[cell] - 1]);
}

/* 2 carries on a line of hits, 1 is beside a hit, 0 is a guess. */
static int promise(const Sea *sea, int x, int y)
{
    static const int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};
    int best = 0;
    for (int way = 0; way < 4; way++) {
        if (!wounded(sea, x + dx[way], y + dy[way]))
            continue;
        if (wounded(sea, x + 2 * dx[way], y + 2 * dy[way]))
            return 2;
        best = 1;
    }
    return best;
}

int computer_pick(const Sea *sea, const bool *called)
{
    int pick = NONE, best = -1, ties = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!on_board(cell) || sea->fired[cell] || called[cell])
            continue;
        int score = promise(sea, cell % SIDE, cell / SIDE);
        if (score > best) {
            best = score;
            ties = 0;
        }
        if (score == best && random_below(++ties) == 0)
            pick = cell;
    }
    return pick;
}
