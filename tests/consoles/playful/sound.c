/* The speaker, which also sets the pace of the game. */
#include "toy.h"

enum { LOUDNESS_STEP = 255 / VOLUME_MAX };

int volume;
static HalTime show_ends;

void sound_reset(void)
{
    volume = 3;
    show_ends = 0;
}

uint32_t sound_show(const char *clip, uint32_t beat)
{
    uint32_t length = hal_clip_length(clip);
    if (!volume || !length)
        return beat;
    hal_sound_play(clip, volume * LOUDNESS_STEP);
    show_ends = hal_now() + length;
    return length;
}

void sound_blip(const char *clip)
{
    if (volume && hal_now() >= show_ends)
        hal_sound_play(clip, volume * LOUDNESS_STEP);
}

void volume_turn(int detents)
{
    int wanted = volume + detents;
    if (wanted < 0 || wanted > VOLUME_MAX)
        return;
    volume = wanted;
    if (!volume) {
        hal_sound_stop();
        show_ends = 0;
    }
    sound_blip("tick");
}
