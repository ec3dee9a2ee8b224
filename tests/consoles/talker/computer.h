/* The opponent in a solo game. It knows its own fleet and what has been announced, and no more. */
#ifndef COMPUTER_H
#define COMPUTER_H

#include "orders.h"

void computer_init(int skill);
Order computer_choose(const Fleet *own, bool advanced);
/* Tells the player what a human opponent's keys would have given away. */
void computer_announce(const Order *order);
void computer_learn(const Order *order, const Outcome *outcome);
/* The player's order has been carried out. */
void computer_overhear(const Order *order, const Outcome *outcome);

#endif
