/* Changes of state, and what each state asks for. */
#include "am_console.h"

static AmSoundId target_prompt(AmOrderKind kind)
{
    switch (kind) {
    case AM_TORPEDO: return AM_SAY_ASK_PATH;
    case AM_SONAR: return AM_SAY_ASK_SWEEP;
    case AM_GUN: return AM_SAY_ASK_BANDIT;
    default: return AM_SAY_ASK_TARGET;
    }
}

static AmSoundId confirm_prompt(AmOrderKind kind)
{
    switch (kind) {
    case AM_TORPEDO: return AM_SAY_TUBES_FLOODED;
    case AM_GUN: return AM_SAY_GUN_LOCKED;
    default: return AM_SAY_TARGET_CONFIRMED;
    }
}

void am_prompt(void)
{
    const AmGame *game = &am.game;
    switch (game->state) {
    case AM_PLAYERS: AM_ANNOUNCE(AM_SAY_ASK_PLAYERS); break;
    case AM_SKILL: AM_ANNOUNCE(AM_SAY_ASK_SKILL); break;
    case AM_MISSION: AM_ANNOUNCE(AM_SAY_ASK_MISSION); break;
    case AM_FLEET: AM_ANNOUNCE(game->player == AM_PLAYER_1 ? AM_SAY_ASK_FLEET_1 : AM_SAY_ASK_FLEET_2); break;
    case AM_SHIP:
        if (game->placing == AM_CARRIER)
            AM_ANNOUNCE(AM_SAY_ASK_CARRIER, .choice = game->player);
        else
            AM_ANNOUNCE(AM_SAY_ASK_SHIP, .ship = game->placing);
        break;
    case AM_PLANE: AM_ANNOUNCE(AM_SAY_ASK_PLANE, .choice = game->placing); break;
    case AM_ORDERS:
    case AM_SCANNER: AM_ANNOUNCE(AM_SAY_ORDERS, .choice = game->player); break;
    case AM_PATTERN: AM_ANNOUNCE(AM_SAY_ASK_PATTERN); break;
    case AM_TARGET: AM_ANNOUNCE(target_prompt(game->order.kind)); break;
    case AM_CONFIRM: AM_ANNOUNCE(confirm_prompt(game->order.kind)); break;
    case AM_SURVEY: AM_ANNOUNCE(AM_SAY_PLANE_READY, .choice = game->order.plane); break;
    case AM_SWEEP: AM_ANNOUNCE(AM_SAY_SURVEY_SELECTED, .choice = game->order.pattern); break;
    default: break;
    }
}

void am_enter_silently(AmState state)
{
    am.game.state = state;
    am.game.entry.length = 0;
}

void am_enter(AmState state)
{
    am_enter_silently(state);
    am_prompt();
}
