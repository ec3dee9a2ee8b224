/* Frames on the link. On the wire a frame is its fields, low byte first, and their CRC-32, all COBS-encoded between
 * two zero bytes. So a damaged frame is dropped whole, and never harms the next. */
#ifndef OB_FRAME_H
#define OB_FRAME_H

#include "hal.h"

enum { OB_NEWS_PER_FRAME = 24 };

typedef enum {
    OB_FREE,   /* on the title screen */
    OB_ASKING, /* to be host */
    OB_BUSY,   /* alone, or playing solo */
    OB_HOST,
    OB_GUEST,
} ObRole;

typedef enum {
    OB_NEWS_GAME,  /* the size of the board; the switches */
    OB_NEWS_SHIP,  /* twice the ship, plus 1 if it is vertical; its bow */
    OB_NEWS_READY,
    OB_NEWS_AIM,   /* a cell, or OB_NO_CELL */
    OB_NEWS_CALL,  /* a cell */
    OB_NEWS_BEAT,  /* a beat has ended */
} ObNewsKind;

typedef struct {
    uint8_t kind, first, second;
} ObNews;

typedef struct {
    ObRole role;
    bool wants_answer;
    uint32_t clock;
    uint32_t ticket;   /* sent only while asking: of two that ask at once, the higher is host */
    uint16_t sequence; /* of news[0] */
    uint16_t received; /* the sequence number that the sender expects next */
    unsigned news_count;
    ObNews news[OB_NEWS_PER_FRAME];
} ObFrame;

/* All zeros is a reader between frames. */
typedef struct {
    uint8_t bytes[HAL_MAX_LINK_WRITE];
    unsigned count;
} ObFrameReader;

void ob_frame_send(const ObFrame *frame);

/* Takes one byte from the wire. Returns true, and fills in `frame`, if that ends a sound frame. */
bool ob_frame_read(ObFrameReader *reader, uint8_t byte, ObFrame *frame);

#endif
