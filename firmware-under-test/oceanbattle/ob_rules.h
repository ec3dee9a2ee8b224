/* Cells, boards, ships and the five switches. */
#ifndef OB_RULES_H
#define OB_RULES_H

#include <stdbool.h>
#include <stdint.h>

/* A cell has the number of its key, whatever the size of the board. */
enum { OB_GRID = 12, OB_CELLS = OB_GRID * OB_GRID, OB_DIAL_KEY = OB_CELLS, OB_NO_CELL = 255, OB_MAX_SHIPS = 8 };

typedef enum {
    OB_MEGA_CARRIER,
    OB_ANTISUB_CRUISER,
    OB_BATTLESHIP,
    OB_FRIGATE,
    OB_SUBMARINE,
    OB_DESTROYER,
    OB_PATROL_BOAT,
    OB_TORPEDO_BOAT,
} ObShipKind;

typedef enum {
    OB_FIRE_AGAIN = 1 << 0,
    OB_SALVO = 1 << 1,
    OB_ONE_HIT_SINK = 1 << 2,
    OB_SHIPS_CAN_TOUCH = 1 << 3,
    OB_ANNOUNCE_SUNK = 1 << 4,
} ObSwitch;

enum { OB_DEFAULT_SWITCHES = OB_SHIPS_CAN_TOUCH | OB_ANNOUNCE_SUNK };

typedef struct {
    uint8_t size;
    uint8_t ship_count;
    uint8_t ships[OB_MAX_SHIPS]; /* ObShipKind, in fleet order */
} ObBoard;

typedef struct {
    const ObBoard *board;
    uint8_t switches;
} ObRules;

static inline int ob_row(unsigned cell) { return (int)(cell / OB_GRID); }
static inline int ob_column(unsigned cell) { return (int)(cell % OB_GRID); }
static inline bool ob_rule(const ObRules *rules, ObSwitch which) { return rules->switches & which; }

static inline bool ob_on_board(const ObRules *rules, unsigned cell)
{
    return ob_row(cell) < rules->board->size && ob_column(cell) < rules->board->size;
}

/* The board of this size, or the largest if there is none. */
const ObBoard *ob_board_of_size(unsigned size);

/* A ship is known by its place in the fleet, from 0. */
unsigned ob_ship_length(const ObRules *rules, unsigned ship);

/* The cell so many rows down and columns across from this one, or OB_NO_CELL if that is off the board. */
unsigned ob_cell_from(const ObRules *rules, unsigned cell, int down, int across);

bool ob_rule_is_greyed(const ObRules *rules, ObSwitch which);
void ob_rule_flip(ObRules *rules, ObSwitch which);

#endif
