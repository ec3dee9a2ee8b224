/* Presses and turns, played out over time as contact levels. */
#include "tp_port.h"

enum { EDGE_INTERVAL_MS = 2, MOST_EDGES_LEFT = 1 << 20 };

void tp_hand_press(TpHand *hand, unsigned key, uint32_t duration)
{
    hand->presses[hand->press_count].key = key;
    hand->presses[hand->press_count].release_at = hal_now() + duration;
    hand->press_count++;
}

static void end_press(TpHand *hand, unsigned index) { hand->presses[index] = hand->presses[--hand->press_count]; }

void tp_hand_let_go(TpHand *hand, unsigned key)
{
    hal_keys_remove(&hand->held, key);
    for (unsigned i = hand->press_count; i--;)
        if (hand->presses[i].key == key)
            end_press(hand, i);
}

void tp_hand_release_due(TpHand *hand)
{
    for (unsigned i = hand->press_count; i--;)
        if (hand->presses[i].release_at <= hal_now())
            end_press(hand, i);
}

/* A turn during another is added to what is left of it. */
void tp_hand_turn(TpHand *hand, int detents)
{
    if (!hand->edges_left)
        hand->edge_at = hal_now();
    int edges = hand->edges_left + detents * QUADRATURE_EDGES;
    if (edges >= -MOST_EDGES_LEFT && edges <= MOST_EDGES_LEFT)
        hand->edges_left = edges;
}

void tp_hand_turn_due(TpHand *hand)
{
    if (!hand->edges_left || hal_now() < hand->edge_at)
        return;
    int direction = hand->edges_left > 0 ? 1 : -1;
    hand->dial_phase += (unsigned)direction;
    hand->edges_left -= direction;
    hand->edge_at = hal_now() + EDGE_INTERVAL_MS;
}

unsigned tp_hand_presses_after(const TpHand *hand, HalTime time)
{
    unsigned count = 0;
    for (unsigned i = 0; i < hand->press_count; i++)
        count += hand->presses[i].release_at > time;
    return count;
}

HalTime tp_hand_wake(const TpHand *hand)
{
    HalTime wake = hand->edges_left ? hand->edge_at : HAL_NEVER;
    for (unsigned i = 0; i < hand->press_count; i++)
        wake = hal_earlier(wake, hand->presses[i].release_at);
    return wake;
}

void tp_hand_add_keys(const TpHand *hand, HalKeys *keys)
{
    for (unsigned word = 0; word < HAL_KEY_WORDS; word++)
        keys->words[word] |= hand->held.words[word];
    for (unsigned i = 0; i < hand->press_count; i++)
        hal_keys_add(keys, hand->presses[i].key);
}
