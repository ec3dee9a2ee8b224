#include "ob_rules.h"

static const uint8_t LENGTHS[] = {
    [OB_MEGA_CARRIER] = 6, [OB_ANTISUB_CRUISER] = 5, [OB_BATTLESHIP] = 4,  [OB_FRIGATE] = 4,
    [OB_SUBMARINE] = 3,    [OB_DESTROYER] = 3,       [OB_PATROL_BOAT] = 2, [OB_TORPEDO_BOAT] = 2,
};

static const ObBoard BOARDS[] = {
    {6, 3, {OB_SUBMARINE, OB_PATROL_BOAT, OB_TORPEDO_BOAT}},
    {8, 4, {OB_BATTLESHIP, OB_SUBMARINE, OB_DESTROYER, OB_PATROL_BOAT}},
    {10, 5, {OB_ANTISUB_CRUISER, OB_BATTLESHIP, OB_SUBMARINE, OB_DESTROYER, OB_PATROL_BOAT}},
    {12, 8, {OB_MEGA_CARRIER, OB_ANTISUB_CRUISER, OB_BATTLESHIP, OB_FRIGATE, OB_SUBMARINE, OB_DESTROYER,
             OB_PATROL_BOAT, OB_TORPEDO_BOAT}},
};

const ObBoard *ob_board_of_size(unsigned size)
{
    const ObBoard *board = BOARDS;
    while (board->size != size && board->size != OB_GRID)
        board++;
    return board;
}

unsigned ob_ship_length(const ObRules *rules, unsigned ship) { return LENGTHS[rules->board->ships[ship]]; }

unsigned ob_cell_from(const ObRules *rules, unsigned cell, int down, int across)
{
    int row = ob_row(cell) + down, column = ob_column(cell) + across;
    if (row < 0 || column < 0 || row >= rules->board->size || column >= rules->board->size)
        return OB_NO_CELL;
    return (unsigned)(row * OB_GRID + column);
}

bool ob_rule_is_greyed(const ObRules *rules, ObSwitch which)
{
    return which == OB_FIRE_AGAIN && ob_rule(rules, OB_SALVO);
}

void ob_rule_flip(ObRules *rules, ObSwitch which)
{
    if (ob_rule_is_greyed(rules, which))
        return;
    rules->switches ^= (uint8_t)which;
    if (which == OB_SALVO)
        rules->switches &= (uint8_t)~OB_FIRE_AGAIN;
}
