#include "duck.h"

static bool wounded[CELLS]; /* hits on ships that may still be afloat */

void duck_reset(void)
{
    for (int cell = 0; cell < CELLS; cell++)
        wounded[cell] = false;
}

static bool is_wounded(int cell) { return cell != NOWHERE && wounded[cell]; }

/* 2 at the end of a row of hits, 1 beside a hit, 0 in open water. */
static int promise(int cell)
{
    static const int8_t WAYS[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    int best = 0;
    for (int way = 0; way < 4; way++) {
        if (!is_wounded(cell_beside(cell, WAYS[way][0], WAYS[way][1])))
            continue;
        if (is_wounded(cell_beside(cell, 2 * WAYS[way][0], 2 * WAYS[way][1])))
            return 2;
        best = 1;
    }
    return best;
}

int duck_choose(const uint8_t *marks, const bool *called)
{
    int choice = NOWHERE, best = -1, equals = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!on_board(cell) || marks[cell] != UNTRIED || called[cell])
            continue;
        int score = promise(cell);
        if (score > best) {
            best = score;
            equals = 0;
        }
        if (score == best && dice_roll(++equals) == 0)
            choice = cell;
    }
    return choice;
}

/* Forgets a wreck only if it can lie in just one way: a wrong guess would abandon its neighbour. */
static void forget_wreck(int cell, int length)
{
    int ways = 0, bow = cell, stride = 1;
    for (int down = 0; down < 2; down++) {
        for (int back = 0; back < length; back++) {
            bool fits = true;
            for (int i = -back; i < length - back; i++)
                fits = fits && is_wounded(cell_beside(cell, down * i, !down * i));
            if (fits) {
                ways++;
                stride = down ? GRID : 1;
                bow = cell - back * stride;
            }
        }
    }
    for (int i = 0; ways == 1 && i < length; i++)
        wounded[bow + i * stride] = false;
    wounded[cell] = false;
}

void duck_hear_hit(int cell, int sunk_length)
{
    if (rule(RULE_ONE_HIT))
        return;
    wounded[cell] = true;
    if (sunk_length)
        forget_wreck(cell, sunk_length);
}
