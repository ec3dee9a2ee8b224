#include "am_computer.h"

#include "am_odds.h"

/* Skill 1 thinks of a weapon in about one turn of this many. */
enum { TURNS_PER_WHIM = 3 };

static void (*const WEIGH[AM_SKILLS])(const AmChart *, AmOdds *) = {
    [AM_SKILL_RANDOM] = am_odds_even,
    [AM_SKILL_HUNTER] = am_odds_near_damage,
    [AM_SKILL_ANALYST] = am_odds_by_fit,
};

static bool can_fire(const AmFleet *fleet, AmShip ship)
{
    return am_fleet_floats(fleet, ship) && am_fleet_has_ammunition(fleet, ship);
}

static AmOrderKind kind_by_whim(const AmFleet *fleet, AmRandom *random)
{
    unsigned ship = am_random_below(random, AM_ARMED_SHIPS * TURNS_PER_WHIM);
    return ship < AM_ARMED_SHIPS && can_fire(fleet, ship) ? (AmOrderKind)ship : AM_SHOT;
}

/* Weapons and sonar are for finding ships, and plain shots for finishing them. */
static AmOrderKind kind_by_plan(const AmSide *side, AmSkill skill)
{
    if (side->chart.contact.count || am_odds_have_lead(&side->chart))
        return AM_SHOT;
    for (unsigned ship = 0; ship < AM_ARMED_SHIPS; ship++)
        if (can_fire(&side->fleet, ship))
            return (AmOrderKind)ship;
    return skill == AM_SKILL_ANALYST && am_fleet_floats(&side->fleet, AM_SUBMARINE) ? AM_SONAR : AM_SHOT;
}

static uint32_t worth(const AmOdds *odds, const AmCells *cells)
{
    uint32_t sum = 0;
    for (unsigned i = 0; i < cells->count; i++)
        sum += odds->of[cells->at[i]];
    return sum;
}

/* The allowed order of this kind that covers the best odds. Among equals, each is as likely. */
static AmOrder aim(AmOrderKind kind, const AmOdds *odds, AmRandom *random)
{
    AmOrder order = {.kind = kind}, best = order;
    uint32_t best_worth = 0;
    unsigned equals = 0;
    unsigned patterns = am_has_firing_pattern(kind) ? AM_PATTERNS : 1;
    for (; order.pattern < patterns; order.pattern++) {
        for (order.cell = 0; order.cell < AM_CELLS; order.cell++) {
            AmCells cells;
            if (!am_order_cells(order, &cells))
                continue;
            uint32_t sum = worth(odds, &cells);
            if (sum > best_worth) {
                best_worth = sum;
                equals = 0;
            }
            if (sum == best_worth && am_random_below(random, ++equals) == 0)
                best = order;
        }
    }
    return best;
}

AmOrder am_computer_order(const AmSide *side, AmSkill skill, bool advanced, AmRandom *random)
{
    AmOrderKind kind = AM_SHOT;
    if (advanced)
        kind = skill == AM_SKILL_RANDOM ? kind_by_whim(&side->fleet, random) : kind_by_plan(side, skill);

    AmOdds odds = {0};
    bool blind = skill == AM_SKILL_RANDOM && am_is_weapon(kind);
    if (!blind)
        WEIGH[skill](&side->chart, &odds);
    return aim(kind, &odds, random);
}
