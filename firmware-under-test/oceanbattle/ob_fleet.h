/* Where ships lie, and where they may. */
#ifndef OB_FLEET_H
#define OB_FLEET_H

#include "ob_random.h"
#include "ob_rules.h"

/* A ship runs from its bow to the right, or downwards. */
typedef struct {
    uint8_t bow;
    bool vertical;
} ObBerth;

/* All zeros is an empty sea. */
typedef struct {
    uint8_t occupant[OB_CELLS]; /* 0 for water, else the ship + 1 */
    bool placed[OB_MAX_SHIPS];
    ObBerth berths[OB_MAX_SHIPS];
} ObFleet;

typedef struct {
    bool cells[OB_CELLS];
} ObSelection;

/* In the order in which they are looked for. */
typedef enum { OB_EMPTY, OB_BENT, OB_GAP, OB_LONG, OB_SHORT, OB_TOUCHING, OB_LEGAL } ObVerdict;

static inline bool ob_fleet_covers(const ObFleet *fleet, unsigned cell) { return fleet->occupant[cell]; }
static inline unsigned ob_fleet_ship_at(const ObFleet *fleet, unsigned cell) { return fleet->occupant[cell] - 1u; }

static inline unsigned ob_berth_cell(ObBerth berth, unsigned index)
{
    return berth.bow + index * (berth.vertical ? OB_GRID : 1);
}

/* Whether the ship would lie on the board and on open water. */
bool ob_fleet_has_room(const ObFleet *fleet, const ObRules *rules, unsigned ship, ObBerth berth);
void ob_fleet_place(ObFleet *fleet, const ObRules *rules, unsigned ship, ObBerth berth);
void ob_fleet_lift(ObFleet *fleet, const ObRules *rules, unsigned ship);

/* Replaces the fleet with a random legal one, on another set of cells. */
void ob_fleet_shuffle(ObFleet *fleet, const ObRules *rules, ObRandom *random);

/* Judges a selection as this ship. If it is legal, `berth` is where it lies. */
ObVerdict ob_fleet_judge(const ObFleet *fleet, const ObRules *rules, unsigned ship, const ObSelection *selection,
                         ObBerth *berth);

#endif
