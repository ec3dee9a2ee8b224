/* What a player can do with a turn, and the cells that it covers. */
#ifndef AM_ORDER_H
#define AM_ORDER_H

#include "am_fleet.h"

/* A weapon has the number of the ship that carries it. */
typedef enum {
    AM_EXOCET = AM_CARRIER,
    AM_TOMAHAWK = AM_BATTLESHIP,
    AM_APACHE = AM_DESTROYER,
    AM_TORPEDO = AM_SUBMARINE,
    AM_SHOT,
    AM_SONAR,
    AM_FLIGHT,
    AM_PLANE_SCAN,
    AM_GUN,
    AM_ORDER_KINDS,
} AmOrderKind;

enum { AM_PATTERNS = 2 };

typedef struct {
    AmOrderKind kind;
    uint8_t pattern; /* from 0, as is the plane */
    uint8_t plane;
    AmCell cell;
} AmOrder;

static inline bool am_is_weapon(AmOrderKind kind) { return kind < AM_SHOT; }
static inline bool am_has_firing_pattern(AmOrderKind kind) { return am_is_weapon(kind) && kind != AM_TOMAHAWK; }

/* The cells in reading order, or as a torpedo meets them. False if the order's cell is not allowed. */
bool am_order_cells(AmOrder order, AmCells *cells);

#endif
