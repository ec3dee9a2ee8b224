/* Carries out one order, a player's or the computer's, and reports on it aloud. */
#ifndef ORDERS_H
#define ORDERS_H

#include "fleet.h"

/* The four special weapons have the numbers of their ships. */
typedef enum { EXOCET, TOMAHAWK, APACHE, TORPEDO, SHOT, SONAR, FLIGHT, SURVEY, GUN } OrderKind;

typedef struct {
    OrderKind kind;
    int cell, pattern, plane;
} Order;

/* What anyone who listened has learnt about the grid that was attacked or scanned. */
typedef struct {
    int count, hits;
    bool contact; /* the sonar found something */
    struct Finding {
        int cell;
        enum { FOUND_NOTHING, FOUND_HIT, FOUND_SIGHTED } what;
        int sunk; /* a ship, or NONE */
    } findings[COLUMNS];
} Outcome;

Shape order_shape(const Order *order);
bool order_well_aimed(const Order *order, const Fleet *own);
void order_carry_out(const Order *order, Fleet *own, Fleet *enemy, Outcome *outcome);

#endif
