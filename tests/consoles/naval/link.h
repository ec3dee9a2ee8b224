/* Messages between consoles. Each is sent once; a damaged one is dropped. */
#ifndef LINK_H
#define LINK_H

#include "hal.h"

typedef enum {
    MSG_IDLE,   /* the sender is on its title screen */
    MSG_CLAIM,  /* rank, four bytes */
    MSG_JOIN,
    MSG_SETUP,  /* board, rule bits, volume */
    MSG_FLEET,  /* bow and uprightness of each ship */
    MSG_AIM,    /* cell or NONE */
    MSG_CALL,   /* cell */
    MSG_BEAT,   /* the present beat of a shot is over */
    MSG_VOLUME, /* level, revision in two bytes */
} MessageType;

enum { MESSAGE_DATA = 16 };

typedef struct {
    MessageType type;
    uint8_t data[MESSAGE_DATA];
} Message;

void link_reset(void);
void link_send(Message message);
bool link_receive(Message *message);

#endif
