#include "am_chart.h"

void am_chart_note_clear(AmChart *chart, AmCell cell)
{
    if (chart->marks[cell] == AM_UNKNOWN)
        chart->marks[cell] = AM_WATER;
}

void am_chart_note_hit(AmChart *chart, AmCell cell)
{
    chart->marks[cell] = AM_DAMAGE;
    chart->contact.count = 0;
}

unsigned am_chart_count(const AmChart *chart, const AmCells *cells, AmMark mark)
{
    unsigned count = 0;
    for (unsigned i = 0; i < cells->count; i++)
        count += chart->marks[cells->at[i]] == mark;
    return count;
}

static bool includes(const AmCells *cells, AmCell cell)
{
    for (unsigned i = 0; i < cells->count; i++)
        if (cells->at[i] == cell)
            return true;
    return false;
}

/* Ships may touch, so the sunk one may fit the damage in several ways. Only the cells that all share are its wreck. */
void am_chart_note_sinking(AmChart *chart, AmCell cell, AmShip ship)
{
    uint8_t ways = 0, ways_over[AM_CELLS] = {0};
    for (AmCell first = 0; first <= cell; first++) {
        for (AmDirection direction = AM_ACROSS; direction < AM_DIRECTIONS; direction++) {
            AmCells berth;
            if (!am_berth(first, direction, AM_SHIP_LENGTHS[ship], &berth) || !includes(&berth, cell))
                continue;
            if (am_chart_count(chart, &berth, AM_DAMAGE) < berth.count)
                continue;
            ways++;
            for (unsigned i = 0; i < berth.count; i++)
                ways_over[berth.at[i]]++;
        }
    }
    for (AmCell other = 0; other < AM_CELLS; other++)
        if (ways_over[other] == ways)
            chart->marks[other] = AM_WRECK;
    chart->sunk[ship] = true;
}
