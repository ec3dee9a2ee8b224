#include "orders.h"

#include "voice.h"

enum { SILENCE_MS = 900 };

Shape order_shape(const Order *order)
{
    if (order->kind == APACHE)
        return order->pattern == 1 ? SHAPE_ACROSS : SHAPE_DOWN;
    if (order->kind == EXOCET || order->kind == SURVEY)
        return order->pattern == 1 ? SHAPE_X : SHAPE_CROSS;
    return SHAPE_SQUARE;
}

bool order_well_aimed(const Order *order, const Fleet *own)
{
    int row = row_of(order->cell), column = column_of(order->cell);
    switch (order->kind) {
    case EXOCET:
    case TOMAHAWK:
    case APACHE:
    case SONAR:
        return grid_fits(order_shape(order), order->cell);
    case TORPEDO:
        return order->pattern == 1 ? row == 0 || row == ROWS - 1 : column == 0 || column == COLUMNS - 1;
    case FLIGHT:
        return fleet_plane_at(own, PLANE_FLYING, order->cell) != 1 - order->plane;
    default:
        return true;
    }
}

static struct Finding *note(Outcome *outcome, int cell, int what)
{
    outcome->findings[outcome->count] = (struct Finding){cell, what, NONE};
    return &outcome->findings[outcome->count++];
}

/* One space comes under fire. Only a hit is reported here. */
static bool strike(Fleet *enemy, int cell, const char *sensor, Outcome *outcome)
{
    if (!fleet_exposed(enemy, cell)) {
        note(outcome, cell, FOUND_NOTHING);
        return false;
    }
    struct Finding *finding = note(outcome, cell, FOUND_HIT);
    int ship = enemy->ship_at[cell], plane = fleet_plane_at(enemy, PLANE_ABOARD, cell);
    enemy->damaged[cell] = true;
    if (outcome->hits++ == 0)
        voice_effect(FX_EXPLOSION);
    voice_say(sensor);
    voice_more(" CONFIRMS HIT AT ");
    voice_cell(cell);
    if (plane != NONE) {
        enemy->planes[plane].state = PLANE_WRECKED;
        voice_say("RECON ");
        voice_number(plane + 1);
        voice_more(" DESTROYED ON DECK");
    }
    if (--enemy->intact[ship] == 0) {
        finding->sunk = ship;
        voice_say("TARGET NEUTRALIZED - ");
        voice_more(ship_names[ship]);
        voice_more(" SUNK");
    }
    return true;
}

static void fire_shot(const Order *order, Fleet *enemy, Outcome *outcome)
{
    voice_effect(FX_LAUNCH);
    if (strike(enemy, order->cell, "RADAR", outcome))
        return;
    voice_pause(SILENCE_MS);
    voice_say("RADAR CONFIRMS MISS AT ");
    voice_cell(order->cell);
}

static void fire_missile(const Order *order, Fleet *enemy, Outcome *outcome)
{
    int cells[MAX_AREA], count = grid_area(order_shape(order), order->cell, cells);
    voice_effect(FX_LAUNCH);
    for (int i = 0; i < count; i++)
        strike(enemy, cells[i], "RADAR", outcome);
    if (!outcome->hits)
        voice_pause(2 * SILENCE_MS);
}

static void fire_torpedo(const Order *order, Fleet *enemy, Outcome *outcome)
{
    int down = 0, right = 0;
    if (order->pattern == 1)
        down = row_of(order->cell) == 0 ? 1 : -1;
    else
        right = column_of(order->cell) == 0 ? 1 : -1;
    voice_effect(FX_TORPEDO);
    for (int cell = order->cell; cell != NONE; cell = grid_step(cell, down, right))
        if (strike(enemy, cell, "SONAR", outcome))
            break;
    if (!outcome->hits)
        voice_effect(FX_FADE);
}

static void sweep(const Order *order, const Fleet *enemy, Outcome *outcome)
{
    int cells[MAX_AREA], count = grid_area(SHAPE_SQUARE, order->cell, cells);
    for (int i = 0; i < count; i++)
        outcome->contact |= fleet_shows(enemy, cells[i]);
    voice_effect(FX_PING);
    if (outcome->contact) {
        voice_say("SONAR SYSTEM DETECTS ENEMY CRAFT - PRECISE LOCATION UNCONFIRMED");
        return;
    }
    voice_say("SONAR SYSTEM CONFIRMS CLEAR WATERS");
    for (int i = 0; i < count; i++)
        note(outcome, cells[i], FOUND_NOTHING);
}

static void survey(const Order *order, int centre, const Fleet *enemy, Outcome *outcome)
{
    int cells[MAX_AREA], count = grid_area(order_shape(order), centre, cells), sighted = 0;
    voice_effect(FX_PING);
    for (int i = 0; i < count; i++) {
        if (cells[i] == centre)
            continue;
        bool found = fleet_shows(enemy, cells[i]);
        note(outcome, cells[i], found ? FOUND_SIGHTED : FOUND_NOTHING);
        if (!found)
            continue;
        if (sighted++)
            voice_more(", ");
        else
            voice_say("ENEMY SIGHTED - COORDINATES CONFIRMED AT ");
        voice_cell(cells[i]);
    }
    if (!sighted)
        voice_say("NO ENEMY SIGHTED");
}

static void fire_gun(const Order *order, Fleet *enemy)
{
    int plane = fleet_plane_at(enemy, PLANE_FLYING, order->cell);
    voice_effect(FX_FLAK);
    if (plane == NONE) {
        voice_say("TARGET OUT OF RANGE");
        return;
    }
    enemy->planes[plane].state = PLANE_SHOT_DOWN;
    voice_effect(FX_EXPLOSION);
    voice_say("BIRD DOWN! BIRD DOWN!");
}

void order_carry_out(const Order *order, Fleet *own, Fleet *enemy, Outcome *outcome)
{
    *outcome = (Outcome){0};
    if (order->kind <= TORPEDO)
        own->ammo[order->kind]--;
    switch (order->kind) {
    case SHOT:
        fire_shot(order, enemy, outcome);
        break;
    case TORPEDO:
        fire_torpedo(order, enemy, outcome);
        break;
    case SONAR:
        sweep(order, enemy, outcome);
        break;
    case FLIGHT:
        own->planes[order->plane] = (Plane){PLANE_FLYING, order->cell};
        voice_effect(FX_JET);
        break;
    case SURVEY:
        survey(order, own->planes[order->plane].cell, enemy, outcome);
        break;
    case GUN:
        fire_gun(order, enemy);
        break;
    default:
        fire_missile(order, enemy, outcome);
    }
}
