#include "am_odds.h"

/* A berth counts 2^DAMAGE_BITS times more for each hit that it explains. A sonar contact outweighs open water. */
enum { DAMAGE_BITS = 5, CONTACT_FACTOR = 64 };

static unsigned damage_towards(const AmChart *chart, AmCell cell, int row_step, int column_step)
{
    int row = am_row(cell) + row_step, column = am_column(cell) + column_step;
    if (!am_on_grid(row, column) || chart->marks[am_cell(row, column)] != AM_DAMAGE)
        return 0;
    return 1 + damage_towards(chart, am_cell(row, column), row_step, column_step);
}

/* The longest line of damage that the cell would join. */
static unsigned damage_beside(const AmChart *chart, AmCell cell)
{
    unsigned across = damage_towards(chart, cell, 0, -1) + damage_towards(chart, cell, 0, 1);
    unsigned down = damage_towards(chart, cell, -1, 0) + damage_towards(chart, cell, 1, 0);
    return across > down ? across : down;
}

bool am_odds_have_lead(const AmChart *chart)
{
    for (AmCell cell = 0; cell < AM_CELLS; cell++)
        if (chart->marks[cell] == AM_UNKNOWN && damage_beside(chart, cell))
            return true;
    return false;
}

void am_odds_even(const AmChart *chart, AmOdds *odds)
{
    for (AmCell cell = 0; cell < AM_CELLS; cell++)
        odds->of[cell] = chart->marks[cell] == AM_UNKNOWN;
}

void am_odds_near_damage(const AmChart *chart, AmOdds *odds)
{
    for (AmCell cell = 0; cell < AM_CELLS; cell++)
        odds->of[cell] = chart->marks[cell] == AM_UNKNOWN ? 1 + damage_beside(chart, cell) : 0;
}

static void add_berth(const AmChart *chart, const AmCells *berth, AmOdds *odds)
{
    unsigned damage = am_chart_count(chart, berth, AM_DAMAGE);
    if (damage + am_chart_count(chart, berth, AM_UNKNOWN) < berth->count)
        return;
    for (unsigned i = 0; i < berth->count; i++)
        if (chart->marks[berth->at[i]] == AM_UNKNOWN)
            odds->of[berth->at[i]] += 1u << DAMAGE_BITS * damage;
}

static void add_ship(const AmChart *chart, AmShip ship, AmOdds *odds)
{
    AmCells berth;
    for (AmCell first = 0; first < AM_CELLS; first++)
        for (AmDirection direction = AM_ACROSS; direction < AM_DIRECTIONS; direction++)
            if (am_berth(first, direction, AM_SHIP_LENGTHS[ship], &berth))
                add_berth(chart, &berth, odds);
}

void am_odds_by_fit(const AmChart *chart, AmOdds *odds)
{
    *odds = (AmOdds){0};
    for (AmShip ship = AM_CARRIER; ship < AM_SHIPS; ship++)
        if (!chart->sunk[ship])
            add_ship(chart, ship, odds);
    for (unsigned i = 0; i < chart->contact.count; i++)
        odds->of[chart->contact.at[i]] *= CONTACT_FACTOR;
}
