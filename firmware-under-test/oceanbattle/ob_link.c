#include "ob_link.h"

#include "ob_style.h"

enum {
    HEARTBEAT_MS = 960,
    EARLY_HEARTBEAT_MS = 700, /* a console woken by a frame sends now, to save waking again */
    OVERDUE_MS = 1100,
    RETRY_MS = 90,
    OUTBOX_RESERVE = 32, /* a call and the beats of a full volley, or a fleet */
};

static uint16_t backlog(const ObLink *link) { return (uint16_t)(link->queued - link->acknowledged); }
static bool is_silent(const ObLink *link) { return hal_now() - link->heard_at >= OB_LINK_LOST_MS; }
static bool peer_is(const ObLink *link, ObRole role) { return link->peer_known && link->peer_role == role; }

static void become(ObLink *link, ObRole role)
{
    link->role = role;
    link->must_tell = true;
    link->acknowledged = link->sent = link->queued = link->received = 0;
}

void ob_link_init(ObLink *link, uint32_t seed)
{
    *link = (ObLink){.random = ob_random_stream(seed, OB_STREAM_LINK)};
    become(link, OB_FREE);
}

void ob_link_claim(ObLink *link)
{
    link->ticket = ob_random_next(&link->random);
    become(link, peer_is(link, OB_FREE) ? OB_ASKING : OB_BUSY);
}

void ob_link_go_alone(ObLink *link) { become(link, OB_BUSY); }

void ob_link_go_free(ObLink *link)
{
    link->peer_known = false;
    become(link, OB_FREE);
}

static ObRole role_after_asking(const ObLink *link, const ObFrame *frame)
{
    switch (frame->role) {
    case OB_FREE:
        return OB_ASKING;
    case OB_GUEST:
        return OB_HOST;
    case OB_ASKING:
        if (frame->ticket == link->ticket)
            return OB_FREE; /* nothing tells the two apart, so someone must push again */
        return frame->ticket > link->ticket ? OB_GUEST : OB_ASKING;
    default:
        return OB_BUSY;
    }
}

static ObRole role_after(const ObLink *link, const ObFrame *frame)
{
    switch (link->role) {
    case OB_FREE:
        return frame->role == OB_ASKING ? OB_GUEST : OB_FREE;
    case OB_ASKING:
        return role_after_asking(link, frame);
    case OB_HOST:
        return frame->role == OB_GUEST ? OB_HOST : OB_FREE;
    case OB_GUEST:
        return frame->role == OB_HOST || (frame->role == OB_ASKING && !peer_is(link, OB_HOST)) ? OB_GUEST : OB_FREE;
    default:
        return OB_BUSY;
    }
}

static unsigned exchange_news(ObLink *link, const ObFrame *frame)
{
    uint16_t delivered = (uint16_t)(frame->received - link->acknowledged);
    if (delivered && delivered <= backlog(link)) {
        link->acknowledged = frame->received;
        link->waiting_since = hal_now();
    }
    uint16_t seen_before = (uint16_t)(link->received - frame->sequence);
    if (seen_before >= frame->news_count)
        return frame->news_count;
    link->received = (uint16_t)(frame->sequence + frame->news_count);
    return seen_before;
}

unsigned ob_link_hear(ObLink *link, const ObFrame *frame)
{
    link->must_answer |= frame->wants_answer;
    if (frame->clock <= link->peer_clock)
        return frame->news_count;
    link->must_answer |= !link->peer_clock; /* the peer may have taken all that was sent so far for old frames */
    link->peer_clock = frame->clock;
    if (link->clock < frame->clock)
        link->clock = frame->clock;

    ObRole role = role_after(link, frame);
    if (role != link->role)
        become(link, role);
    link->peer_known = true;
    link->peer_role = frame->role;
    link->heard_at = hal_now();

    bool peer_is_paired = frame->role == OB_HOST || frame->role == OB_GUEST;
    if (!ob_link_is_paired(link)) {
        link->must_answer |= peer_is_paired;
        return frame->news_count;
    }
    link->must_answer |= hal_now() - link->sent_at >= EARLY_HEARTBEAT_MS;
    return peer_is_paired ? exchange_news(link, frame) : frame->news_count;
}

void ob_link_tell(ObLink *link, ObNewsKind kind, unsigned first, unsigned second)
{
    if (!ob_link_is_paired(link))
        return;
    if (!backlog(link))
        link->waiting_since = hal_now();
    link->outbox[link->queued++ % OB_OUTBOX_SIZE] = (ObNews){(uint8_t)kind, (uint8_t)first, (uint8_t)second};
}

bool ob_link_is_lost(const ObLink *link) { return ob_link_is_paired(link) && is_silent(link); }

bool ob_link_is_backed_up(const ObLink *link) { return backlog(link) > OB_OUTBOX_SIZE - OUTBOX_RESERVE; }

void ob_link_expire(ObLink *link)
{
    if (!is_silent(link))
        return;
    if (link->role == OB_ASKING)
        become(link, OB_BUSY);
    else if (link->role == OB_FREE && peer_is(link, OB_FREE))
        link->peer_known = false;
}

/* From this time on, the console wants an answer. A busy peer is not waited for: it speaks when it is free again. */
static HalTime impatient_from(const ObLink *link)
{
    if (link->role == OB_BUSY || (link->role == OB_FREE && peer_is(link, OB_BUSY)))
        return HAL_NEVER;
    if (link->role == OB_ASKING || (link->role == OB_FREE && !peer_is(link, OB_FREE)))
        return 0;
    return (backlog(link) ? hal_earlier(link->waiting_since, link->heard_at) : link->heard_at) + OVERDUE_MS;
}

static HalTime next_frame_at(const ObLink *link)
{
    HalTime impatient = impatient_from(link), retry = link->sent_at + RETRY_MS;
    if (impatient == HAL_NEVER)
        return HAL_NEVER;
    return hal_earlier(link->sent_at + HEARTBEAT_MS, impatient > retry ? impatient : retry);
}

static unsigned news_to_send(const ObLink *link)
{
    return backlog(link) < OB_NEWS_PER_FRAME ? backlog(link) : OB_NEWS_PER_FRAME;
}

static void send(ObLink *link, bool wants_answer)
{
    ObFrame frame = {
        .role = link->role,
        .wants_answer = wants_answer,
        .clock = ++link->clock,
        .ticket = link->ticket,
        .sequence = link->acknowledged,
        .received = link->received,
        .news_count = news_to_send(link),
    };
    for (unsigned i = 0; i < frame.news_count; i++)
        frame.news[i] = link->outbox[(link->acknowledged + i) % OB_OUTBOX_SIZE];
    ob_frame_send(&frame);
    link->sent = (uint16_t)(link->acknowledged + frame.news_count);
    link->sent_at = hal_now();
    link->must_tell = link->must_answer = false;
}

HalTime ob_link_flush(ObLink *link)
{
    bool has_fresh_news = link->sent != (uint16_t)(link->acknowledged + news_to_send(link));
    if (link->must_tell || has_fresh_news || hal_now() >= next_frame_at(link))
        send(link, hal_now() >= impatient_from(link) || backlog(link) > OB_NEWS_PER_FRAME / 2);
    else if (link->must_answer)
        send(link, false); /* so that two consoles never answer each other for ever */

    bool minds_silence = link->role != OB_BUSY && link->peer_known && !peer_is(link, OB_BUSY) && !is_silent(link);
    return hal_earlier(next_frame_at(link), minds_silence ? link->heard_at + OB_LINK_LOST_MS : HAL_NEVER);
}
