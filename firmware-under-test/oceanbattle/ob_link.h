/* Pairing, and news delivered once and in order.
 *
 * Every frame gives its sender's role and repeats all the news that the peer has not acknowledged. So on a sound link
 * there are no frames but news and heartbeats, and either mends a loss. A console that is kept waiting sends faster,
 * and asks for answers.
 *
 * Frames carry a Lamport clock, and one no later than the last is ignored. That tells a restart from an old frame that
 * was delayed: only a console that really has restarted hears the answer, catches up, and says again that it is free. */
#ifndef OB_LINK_H
#define OB_LINK_H

#include "ob_frame.h"
#include "ob_random.h"

enum { OB_OUTBOX_SIZE = 256 };

typedef struct {
    ObRole role;
    ObRandom random;
    uint32_t ticket;
    uint32_t clock;
    bool must_tell;
    bool must_answer;
    HalTime sent_at;

    bool peer_known;
    ObRole peer_role;
    uint32_t peer_clock;
    HalTime heard_at;

    /* Sequence numbers, which wrap: acknowledged <= sent <= queued. */
    uint16_t acknowledged, sent, queued;
    uint16_t received;
    HalTime waiting_since;
    ObNews outbox[OB_OUTBOX_SIZE];
} ObLink;

static inline bool ob_link_is_paired(const ObLink *link) { return link->role == OB_HOST || link->role == OB_GUEST; }

void ob_link_init(ObLink *link, uint32_t seed);

/* The dial was pushed on the title screen: ask to be host if another console is free, or else go on alone. */
void ob_link_claim(ObLink *link);
void ob_link_go_alone(ObLink *link);
void ob_link_go_free(ObLink *link);

/* Acts on a frame, which may change the role. Returns the index of its first item of news not seen before. */
unsigned ob_link_hear(ObLink *link, const ObFrame *frame);

/* Does nothing unless paired. */
void ob_link_tell(ObLink *link, ObNewsKind kind, unsigned first, unsigned second);

bool ob_link_is_lost(const ObLink *link);

/* Whether the outbox might not hold all that one more input leads to. */
bool ob_link_is_backed_up(const ObLink *link);

/* Gives up on a peer that has fallen silent before pairing. */
void ob_link_expire(ObLink *link);

/* Sends a frame if one is due, and returns when the link next needs a step. */
HalTime ob_link_flush(ObLink *link);

#endif
