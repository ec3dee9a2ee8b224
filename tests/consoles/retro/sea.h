/* The rules of the game, with no hardware in them. */
#ifndef SEA_H
#define SEA_H

#include "hal.h"

enum { SIDE = 12, CELLS = 144, SHIPS = 8, BOARDS = 4, NONE = -1 };
enum { SALVO = 1, AGAIN = 2, ONE_HIT = 4, TOUCH = 8, ANNOUNCE = 16, CLASSIC = TOUCH | ANNOUNCE };
typedef enum { MISS, HIT, SUNK } Result;

typedef struct {
    uint8_t board, rules;
} Setup;

typedef struct {
    uint8_t ship[CELLS]; /* the ship's number plus one, so that zero is water */
    bool fired[CELLS];
    bool down[SHIPS];
} Sea;

extern const char *const ship_name[SHIPS];
extern const uint8_t ship_length[SHIPS];
extern Setup setup;

static inline bool rule(unsigned which) { return setup.rules & which; }
static inline int board_side(void) { return 6 + 2 * setup.board; }
static inline bool inside(int x, int y) { return x >= 0 && y >= 0 && x < board_side() && y < board_side(); }
static inline bool on_board(int cell) { return inside(cell % SIDE, cell / SIDE); }

void random_seed(uint32_t seed);
uint32_t random_below(uint32_t limit);
bool in_play(int ship);
int sea_find(const Sea *sea, int ship);
void sea_lift(Sea *sea, int ship);
bool sea_crowded(const Sea *sea, int cell);
void sea_shuffle(Sea *sea);
int sea_afloat(const Sea *sea);
Result sea_fire(Sea *sea, int cell);
int computer_pick(const Sea *sea, const bool *called);

#endif
