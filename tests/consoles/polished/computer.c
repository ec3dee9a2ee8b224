/* The solo opponent. It knows its own shots and what was announced, and never reads the player's layout. */
#include "game.h"

static const int8_t WAYS[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

static bool lead_at(int cell, int way, int distance)
{
    int row = cell / SIDE + WAYS[way][0] * distance, column = cell % SIDE + WAYS[way][1] * distance;
    return inside(row, column) && g.lead[row * SIDE + column];
}

int computer_choose(void)
{
    int best = NONE, choice = 0, ties = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!on_board(cell) || g.fleet[ME].mark[cell] || called(cell))
            continue;
        int score = 0;
        for (int way = 0; way < 4; way++)
            if (score < 2 && lead_at(cell, way, 1))
                score = 1 + lead_at(cell, way, 2);
        if (score > best) {
            best = score;
            ties = 0;
        }
        if (score == best && !roll(++ties))
            choice = cell;
    }
    return choice;
}

void computer_learn(int cell, int sunk_length)
{
    g.lead[cell] = !(g.rules & ONE_HIT);
    /* An announced wreck flashes from bow to stern for either player to see. */
    for (int i = 0; i < CELLS && sunk_length; i++)
        if (g.lit[i])
            g.lead[i] = false;
}
