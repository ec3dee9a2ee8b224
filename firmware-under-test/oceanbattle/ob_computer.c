#include "ob_computer.h"

/* How much a cell is worth firing at, least first. */
typedef enum { ANYWHERE, BESIDE_A_HIT, IN_LINE_WITH_HITS, BESIDE_A_NEW_FIND } Promise;

static const struct {
    int down, across;
} DIRECTIONS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
enum { DIRECTION_COUNT = sizeof DIRECTIONS / sizeof *DIRECTIONS };

void ob_computer_begin(ObComputer *computer, const ObRules *rules, ObFleet *fleet)
{
    computer->accounted_for = (ObSelection){0};
    ob_fleet_shuffle(fleet, rules, &computer->random);
}

static unsigned along(const ObRules *rules, unsigned cell, unsigned direction, int steps)
{
    return ob_cell_from(rules, cell, DIRECTIONS[direction].down * steps, DIRECTIONS[direction].across * steps);
}

/* A lead is a hit whose ship may still be afloat. */
static bool is_lead(const ObComputer *computer, const ObChart *chart, unsigned cell)
{
    return cell != OB_NO_CELL && chart->marks[cell] == OB_STRUCK && !computer->accounted_for.cells[cell];
}

/* Says whether any lead is left. */
static bool review_leads(ObComputer *computer, const ObRules *rules, const ObChart *chart)
{
    unsigned hits = 0;
    for (unsigned cell = 0; cell < OB_CELLS; cell++)
        hits += chart->marks[cell] == OB_STRUCK;
    if (hits > chart->sunk_cells && !ob_rule(rules, OB_ONE_HIT_SINK))
        return true;
    for (unsigned cell = 0; cell < OB_CELLS; cell++)
        computer->accounted_for.cells[cell] = chart->marks[cell] == OB_STRUCK;
    return false;
}

static bool stands_alone(const ObComputer *computer, const ObRules *rules, const ObChart *chart, unsigned hit)
{
    for (unsigned direction = 0; direction < DIRECTION_COUNT; direction++)
        if (is_lead(computer, chart, along(rules, hit, direction, 1)))
            return false;
    return true;
}

static Promise promise_of(const ObComputer *computer, const ObRules *rules, const ObChart *chart, unsigned cell)
{
    Promise promise = ANYWHERE;
    for (unsigned direction = 0; direction < DIRECTION_COUNT; direction++) {
        unsigned neighbour = along(rules, cell, direction, 1);
        if (!is_lead(computer, chart, neighbour))
            continue;
        if (neighbour == chart->latest_hit && stands_alone(computer, rules, chart, neighbour))
            return BESIDE_A_NEW_FIND;
        if (is_lead(computer, chart, along(rules, cell, direction, 2)))
            promise = IN_LINE_WITH_HITS;
        else if (promise == ANYWHERE)
            promise = BESIDE_A_HIT;
    }
    return promise;
}

unsigned ob_computer_choose(ObComputer *computer, const ObRules *rules, const ObChart *chart, const ObSelection *allowed)
{
    bool has_leads = review_leads(computer, rules, chart);
    uint8_t best[OB_CELLS];
    unsigned count = 0;
    Promise best_promise = ANYWHERE;
    for (unsigned cell = 0; cell < OB_CELLS; cell++) {
        if (!allowed->cells[cell])
            continue;
        Promise promise = has_leads ? promise_of(computer, rules, chart, cell) : ANYWHERE;
        if (promise > best_promise) {
            best_promise = promise;
            count = 0;
        }
        if (promise == best_promise)
            best[count++] = (uint8_t)cell;
    }
    return count ? best[ob_random_below(&computer->random, count)] : OB_NO_CELL;
}
