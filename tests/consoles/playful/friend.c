/* Who hosts, who follows, and what to do when a friend goes away. */
#include "link.h"
#include "toy.h"

static HalTime claimed_at;

static bool same_party(void) { return pal.party == me.party && pal.role == (me.role == HOST ? GUEST : HOST); }

bool friend_here(void) { return same_party() && !link_silent(); }
bool friend_lost(void) { return me.role != SOLO && link_silent(); }
bool friend_in_round(void) { return same_party() && pal.round == me.round; }

void friend_claim_host(void)
{
    claimed_at = hal_now();
    dice_stir(2 * claimed_at);
    me = (Postcard){.role = HOST, .party = dice_roll(UINT32_MAX)};
}

void round_begin(int round)
{
    me = (Postcard){.role = me.role, .party = me.party, .round = round, .aim = NOWHERE};
    show_bubbles(dock_begin);
}

static void join(void)
{
    /* Odd for guests and even for hosts, so that twins with one seed hide different fleets. */
    dice_stir(2 * hal_now() + 1);
    me = (Postcard){.role = GUEST, .party = pal.party};
    guest_begin();
}

/* The claims crossed in the cable. Whoever pressed first has waited longer to hear of the other. */
static void settle_claims(void)
{
    if (!me.lead) {
        me.lead = hal_now() - claimed_at + 1;
        link_send();
    }
    if (!pal.lead)
        return;
    if (pal.lead > me.lead || (pal.lead == me.lead && pal.party > me.party))
        join();
    else if (pal.lead == me.lead && pal.party == me.party)
        title_begin("Snap! One of you, press again.");
}

void friend_heard(void)
{
    bool invited = pal.role == HOST && !pal.round;
    if (me.role == HOST && !me.round) {
        if (invited)
            settle_claims();
        else
            me.lead = 0;
        return;
    }
    if ((me.role == HOST || me.role == GUEST) && !same_party())
        title_begin(me.round ? "Your friend has sailed home." : "");

    if (me.role == IDLE && invited) {
        join();
    } else if (me.role == GUEST && pal.round != me.round) {
        options = pal.options;
        round_begin(pal.round);
    } else if ((me.role == IDLE || me.role == SOLO) && pal.role != IDLE) {
        link_send_again();
    }
}
