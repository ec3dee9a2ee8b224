#include "voice.h"

#include "fleet.h"

/* The longest script is the computer's perfect run in the bonus mission, of about 110 items. */
enum { MAX_ITEMS = 160, MAX_TEXT = 120, VOLUME = 200, CLICK_VOLUME = 120, BREATH_MS = 150 };

const FirmwareClip voice_clips[FX_COUNT] = {
    [FX_CLICK] = {"click", 40},       [FX_BUZZ] = {"buzz", 250},     [FX_BEEP] = {"beep", 150},
    [FX_KLAXON] = {"klaxon", 1500},   [FX_LAUNCH] = {"launch", 900}, [FX_EXPLOSION] = {"explosion", 1200},
    [FX_TORPEDO] = {"torpedo", 1100}, [FX_FADE] = {"fade", 1300},    [FX_PING] = {"ping", 1000},
    [FX_JET] = {"jet", 1600},         [FX_FLAK] = {"flak", 900},     [FX_FANFARE] = {"fanfare", 2500},
};

typedef struct {
    enum { SPEECH, EFFECT, PAUSE } kind;
    unsigned value; /* the text's length, the effect, or ms */
    char text[MAX_TEXT];
} Item;

static Item items[MAX_ITEMS];
static unsigned count, next;
static unsigned heard; /* items that have been played to their end */
static unsigned news;  /* items that must be */
static HalTime free_at;

void voice_begin(void)
{
    count = next = heard = news = 0;
    free_at = hal_now();
}

static void add(int kind, unsigned value)
{
    if (count < MAX_ITEMS)
        count++;
    items[count - 1].kind = kind;
    items[count - 1].value = value;
}

void voice_effect(Effect effect) { add(EFFECT, effect); }
void voice_pause(unsigned ms) { add(PAUSE, ms); }

void voice_say(const char *text)
{
    add(SPEECH, 0);
    voice_more(text);
}

void voice_more(const char *text)
{
    Item *item = &items[count - 1];
    while (*text && item->value < MAX_TEXT - 1)
        item->text[item->value++] = *text++;
    item->text[item->value] = 0;
}

void voice_number(int number)
{
    char digits[] = {(char)('0' + number / 10), (char)('0' + number % 10), 0};
    voice_more(digits + (number < 10));
}

void voice_cell(int cell)
{
    static const char *const letters[ROWS] = {"ALPHA ",   "BRAVO ", "CHARLIE ", "DELTA ", "ECHO ",
                                              "FOXTROT ", "GOLF ",  "HOTEL ",   "INDIA ", "JULIET "};
    voice_more(letters[row_of(cell)]);
    voice_number(column_of(cell) + 1);
}

void voice_protect(void) { news = count; }
bool voice_protected(void) { return heard < news; }
bool voice_busy(void) { return next < count || hal_now() < free_at; }

void voice_repeat(void)
{
    next = 0;
    free_at = hal_now();
}

static void play(Effect effect, unsigned volume)
{
    hal_sound_play(voice_clips[effect].name, volume);
    free_at = hal_now() + hal_clip_length(voice_clips[effect].name) + BREATH_MS;
}

static void speak(const char *text)
{
    uint32_t length = 250;
    for (const char *c = text; *c; c++)
        length += 50;
    hal_sound_say("speech", VOLUME, text, length);
    free_at = hal_now() + length + BREATH_MS;
}

void voice_click(void)
{
    next = count;
    play(FX_CLICK, CLICK_VOLUME);
}

void voice_aside(const char *text)
{
    next = count;
    speak(text);
}

HalTime voice_step(void)
{
    while (hal_now() >= free_at) {
        if (heard < next)
            heard = next;
        if (next == count)
            return HAL_NEVER;
        const Item *item = &items[next++];
        if (item->kind == SPEECH)
            speak(item->text);
        else if (next <= heard)
            continue; /* a repeat is words only */
        else if (item->kind == EFFECT)
            play((Effect)item->value, VOLUME);
        else
            free_at = hal_now() + item->value;
    }
    return free_at;
}
