/* The hardware as a product's firmware sees it. The test port implements these calls, and so taps them. */
#ifndef HAL_H
#define HAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HAL_MAX_KEYS = 256,
    HAL_MAX_LIGHTS = 256,
    HAL_SCREEN_ROWS = 8,
    HAL_SCREEN_COLUMNS = 32,
    HAL_MAX_LINK_WRITE = 96,
};

/* Milliseconds since power-on. Time stands still during a step, and never passes HAL_NEVER. */
typedef uint32_t HalTime;
#define HAL_NEVER ((HalTime)2147483647)

HalTime hal_now(void);
uint32_t hal_seed(void);

static inline HalTime hal_earlier(HalTime a, HalTime b) { return a < b ? a : b; }

/* One bit for each key, set while its contact is closed. */
enum { HAL_KEY_WORDS = HAL_MAX_KEYS / 32 };
typedef struct {
    uint32_t words[HAL_KEY_WORDS];
} HalKeys;

static inline bool hal_keys_has(const HalKeys *keys, unsigned key) { return keys->words[key / 32] >> key % 32 & 1; }
static inline void hal_keys_add(HalKeys *keys, unsigned key) { keys->words[key / 32] |= 1u << key % 32; }
static inline void hal_keys_remove(HalKeys *keys, unsigned key) { keys->words[key / 32] &= ~(1u << key % 32); }

/* The raw contacts, bounce and all. */
const HalKeys *hal_keys(void);

/* The dial's two quadrature contacts. A clockwise detent goes 0, 1, 3, 2 and back to 0. */
unsigned hal_dial(void);

/* What the LED driver holds for one light: a colour, 0xRRGGBB, and a pattern that it runs by itself. */
typedef uint64_t HalLook;
#define HAL_LOOK(colour, pattern, period) ((HalLook)(period) << 32 | (HalLook)(pattern) << 24 | (HalLook)(colour))
enum { HAL_PATTERN_STEADY, HAL_PATTERN_BLINK, HAL_PATTERN_PULSE };
#define HAL_STEADY(colour) HAL_LOOK(colour, HAL_PATTERN_STEADY, 0)
#define HAL_BLINK(colour, period) HAL_LOOK(colour, HAL_PATTERN_BLINK, period)
#define HAL_PULSE(colour, period) HAL_LOOK(colour, HAL_PATTERN_PULSE, period)
#define HAL_DARK HAL_STEADY(0)

static inline uint32_t hal_look_colour(HalLook look) { return (uint32_t)look & 0xFFFFFF; }
static inline unsigned hal_look_pattern(HalLook look) { return (uint32_t)look >> 24; }
static inline uint32_t hal_look_period(HalLook look) { return (uint32_t)(look >> 32); }

void hal_light(unsigned light, HalLook look);

/* Replaces one line of the screen. Text past the last column is cut. */
void hal_screen_line(unsigned row, const char *text);

/* The length in ms of the clip installed under this name, or 0 if there is none. */
uint32_t hal_clip_length(const char *clip);

/* Starting a sound ends any other. A sound ends by itself after its length. */
void hal_sound_play(const char *clip, unsigned volume);
/* Speech, whose words and length the firmware chooses. `clip` need not be installed. No string is kept. */
void hal_sound_say(const char *clip, unsigned volume, const char *text, uint32_t length);
void hal_sound_stop(void);

/* The link to another console is a byte stream. A read returns what has arrived, which may be nothing. */
size_t hal_link_read(uint8_t *bytes, size_t capacity);
void hal_link_write(const uint8_t *bytes, size_t count);

#endif
