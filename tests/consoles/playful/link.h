/* Consoles swap postcards. Each tells the sender's whole story, so the next one makes up for any that is lost. */
#ifndef LINK_H
#define LINK_H

#include "sea.h"

enum { IDLE, HOST, GUEST, SOLO };

/* Sent as it lies in memory, since both ends run this firmware. It has no padding. */
typedef struct {
    uint32_t party;  /* the host's ticket, which the guest copies */
    uint32_t lead;   /* when both claim to host: 1 + the ms from our press until we heard of theirs */
    uint32_t flight; /* ms that our latest shot spends in the air */
    uint16_t round;  /* 0 while the host is choosing */
    uint16_t shot;   /* the number of our latest shot, counting both sides' */
    uint16_t shows;  /* shows watched to the end: the opening, then one for each shot */
    uint8_t role, ready, target, aim;
    Options options;
    Fleet fleet;
} Postcard;

extern Postcard me, pal;

/* link.c */
void link_reset(void);
/* True if a new postcard is in `pal`. */
bool link_receive(void);
void link_send(void);
void link_send_again(void);
bool link_silent(void);

/* friend.c */
void friend_claim_host(void);
void friend_heard(void);
bool friend_here(void);
bool friend_lost(void);
bool friend_in_round(void);
void round_begin(int round);

#endif
