/* The battle, with no clock and no hardware. Both consoles hold both fleets and make the same moves, so they agree. */
#ifndef OB_BATTLE_H
#define OB_BATTLE_H

#include "ob_fleet.h"

typedef enum { OB_US, OB_THEM } ObPlayer;
typedef enum { OB_OPEN, OB_MISSED, OB_STRUCK } ObMark;
typedef enum { OB_CALLING, OB_LAUNCH, OB_RESULT, OB_OVER } ObPhase;

/* As the players are told it: with Announce off, a sinking is a hit. */
typedef enum { OB_MISS, OB_HIT, OB_SUNK } ObOutcome;

/* All that a player has been told of the enemy's waters. */
typedef struct {
    uint8_t marks[OB_CELLS]; /* ObMark */
    unsigned sunk_cells;     /* of the ships announced sunk */
    unsigned latest_hit;
} ObChart;

typedef struct {
    ObFleet fleet;
    uint8_t damage[OB_MAX_SHIPS];
    bool sunk[OB_MAX_SHIPS];
    unsigned afloat;
    ObChart chart;
} ObSide;

typedef struct {
    ObRules rules;
    ObSide sides[2]; /* by ObPlayer */
    ObPlayer shooter; /* once it is over, the winner */
    ObPhase phase;
    unsigned aim;
    unsigned volley;
    uint8_t calls[OB_MAX_SHIPS];
    unsigned call_count;
    unsigned shot; /* the call being played */
    ObOutcome outcome;
    struct {
        bool shown;
        ObPlayer by;
        unsigned ship;
    } sinking;
} ObBattle;

static inline ObPlayer ob_other(ObPlayer player) { return player == OB_US ? OB_THEM : OB_US; }

static inline bool ob_battle_in_shot(const ObBattle *battle)
{
    return battle->phase == OB_LAUNCH || battle->phase == OB_RESULT;
}

void ob_battle_begin(ObBattle *battle, const ObRules *rules, const ObFleet *ours, const ObFleet *theirs, ObPlayer first);

bool ob_battle_is_fired(const ObBattle *battle, unsigned cell);
bool ob_battle_may_call(const ObBattle *battle, unsigned cell);

/* The last call of a volley launches its first shot. */
void ob_battle_call(ObBattle *battle, unsigned cell);

/* Moves from a launch to its result, or from a result to the next launch, the next turn or the end. */
void ob_battle_end_beat(ObBattle *battle);

#endif
