#include "sound.h"

#include "console.h"

enum { MUTED_BEAT_MS = 350, DRIVE_PER_LEVEL = 25 };

const FirmwareClip CLIPS[CLIP_COUNT] = {
    {"discharge", 1650}, {"plume", 950}, {"impact", 1350}, {"founder", 2450},
    {"three_bells", 2100}, {"one_bell", 1400}, {"pip", 45},
};

static unsigned volume;
static uint16_t revision; /* settles turns of the two dials that cross on the link */

unsigned sound_level(void) { return volume; }

static void apply(unsigned level)
{
    volume = level < SOUND_MAX ? level : SOUND_MAX;
    if (!volume)
        hal_sound_stop();
}

void sound_set(unsigned level)
{
    revision = 0;
    apply(level);
}

void sound_turn(int detent)
{
    int level = (int)volume + detent;
    if (level < 0 || level > SOUND_MAX)
        return;
    apply((unsigned)level);
    revision++;
    console_tell((Message){MSG_VOLUME, {(uint8_t)volume, revision >> 8, revision & 255}});
}

void sound_hear(const Message *message)
{
    uint16_t theirs = (uint16_t)(message->data[1] << 8 | message->data[2]);
    if (theirs > revision || (theirs == revision && console.role == GUEST)) {
        revision = theirs;
        apply(message->data[0]);
    }
}

uint32_t sound_play(Clip clip)
{
    uint32_t length = hal_clip_length(CLIPS[clip].name);
    if (!volume || !length)
        return MUTED_BEAT_MS;
    hal_sound_play(CLIPS[clip].name, volume * DRIVE_PER_LEVEL);
    return length;
}
