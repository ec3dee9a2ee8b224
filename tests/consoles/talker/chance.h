/* The only source of randomness. */
#ifndef CHANCE_H
#define CHANCE_H

void chance_init(void);
int chance_below(int limit);

#endif
