/* Balloon: hold the space bar to fire the burner, and slip between the clouds and the chimneys.
 *
 *   Play it:         cc balloon.c -o balloon $(sdl2-config --cflags --libs) && ./balloon
 *   Train it:        renfort plugin add balloon.c && renfort train env=balloon
 *   Let it play:     renfort export c > policy.h
 *                    cc -DAUTOPILOT balloon.c -o balloon $(sdl2-config --cflags --libs) && ./balloon
 *
 * All that was added for Renfort is between an #if and its #endif. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 480, HEIGHT = 320, FRAMES_A_SECOND = 30 };
enum { BALLOON_X = 90, RADIUS = 14, BASKET = 26, WIND = 4 };
enum { GATES = 3, GATE_WIDTH = 44, SPACING = 200, GAP = 104 };

static struct {
    float y, fall;
    int gate_x[GATES], gap_y[GATES];
    int next, burning, crashed, score;
} game;

static SDL_Renderer *renderer;

static int random_gap(void) { return 90 + rand() % (HEIGHT - 180); }

static void new_game(void) {
    game.y = HEIGHT / 2;
    game.fall = 0;
    game.next = game.burning = game.crashed = game.score = 0;
    for (int gate = 0; gate < GATES; gate++) {
        game.gate_x[gate] = 300 + gate * SPACING;
        game.gap_y[gate] = random_gap();
    }
}

static void update(int burning) {
    game.burning = burning;
    game.fall = 0.96f * game.fall + (burning ? -0.35f : 0.25f);
    game.y += game.fall;
    for (int gate = 0; gate < GATES; gate++) {
        game.gate_x[gate] -= WIND;
        if (game.gate_x[gate] < -GATE_WIDTH - 20) {
            game.gate_x[gate] += GATES * SPACING;
            game.gap_y[gate] = random_gap();
        }
    }
    if (game.gate_x[game.next] + GATE_WIDTH < BALLOON_X - RADIUS) {
        game.next = (game.next + 1) % GATES;
        game.score++;
    }
    int in_gate = game.gate_x[game.next] < BALLOON_X + RADIUS;
    float top = in_gate ? game.gap_y[game.next] - GAP / 2 : 0;
    float bottom = in_gate ? game.gap_y[game.next] + GAP / 2 : HEIGHT;
    game.crashed = game.y - RADIUS < top || game.y + BASKET > bottom;
}

static void box(int x, int y, int width, int height, int colour) {
    SDL_SetRenderDrawColor(renderer, (colour >> 16) & 255, (colour >> 8) & 255, colour & 255, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){x, y, width, height});
}

static void disc(int x, int y, int radius, int colour) {
    for (int row = -radius; row <= radius; row++) {
        int half = (int) SDL_sqrt(radius * radius - row * row);
        box(x - half, y + row, 2 * half + 1, 1, colour);
    }
}

static void paint(void) {
    box(0, 0, WIDTH, HEIGHT, 0xbfe3f5);
    disc(400, 60, 26, 0xfff2b3);
    for (int gate = 0; gate < GATES; gate++) {
        int x = game.gate_x[gate], top = game.gap_y[gate] - GAP / 2, bottom = top + GAP;
        for (int y = top - 22; y > -22; y -= 20) disc(x + GATE_WIDTH / 2, y, 22, 0x6f7d94);
        box(x + 4, bottom, GATE_WIDTH - 8, HEIGHT, 0xa5553a);
        box(x, bottom, GATE_WIDTH, 10, 0x6e3524);
    }
    int y = (int) game.y;
    box(BALLOON_X - 5, y + RADIUS - 2, 1, 8, 0x40342a);
    box(BALLOON_X + 5, y + RADIUS - 2, 1, 8, 0x40342a);
    if (game.burning) disc(BALLOON_X, y + RADIUS + 2, 3, 0xffa000);
    disc(BALLOON_X, y, RADIUS, game.crashed ? 0x555555 : 0xd93a3a);
    box(BALLOON_X - RADIUS + 1, y - 2, 2 * RADIUS - 1, 5, 0xfff6e0);
    box(BALLOON_X - 6, y + BASKET - 7, 13, 7, 0x8a5a2b);
    for (int point = 0; point < game.score; point++) box(8 + 9 * (point % 50), 8 + 9 * (point / 50), 6, 6, 0x1d3557);
}

#if defined RENFORT || defined AUTOPILOT
static void observe(float *numbers) {
    numbers[0] = game.y - game.gap_y[game.next];
    numbers[1] = game.fall;
    numbers[2] = game.gate_x[game.next] - BALLOON_X;
}
#endif
#ifdef RENFORT
#include "renfort.h"
static void step(renfort_step *step) {
    update(step->action);
    step->reward = game.crashed ? -1 : 0.02;
    step->ending = game.crashed ? "crashed" : NULL;
}
static void draw(renfort_picture *picture) {
    paint();
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, picture->rgb, 3 * WIDTH);
}
static const renfort_world world = {
    .id = "balloon", .actions = "drift burn", .keys = "space:burn none:drift", .endings = "crashed:failure",
    .numbers = "-230..230 -9..7 -60..210", .suggest = "max-steps=1000", .reset = new_game, .step = step, .observe = observe,
    .draw = draw, .width = WIDTH, .height = HEIGHT, .tempo = FRAMES_A_SECOND, .memory = &game, .memory_size = sizeof game};
#endif
#ifdef AUTOPILOT
#include "policy.h"
#endif

int main(void) {
    SDL_Window *window;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        fprintf(stderr, "No window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Balloon");
    srand((unsigned) time(NULL));
#ifdef RENFORT
    renfort_serve(&world);
#endif
    new_game();
    while (!SDL_QuitRequested()) {
        int burning = SDL_GetKeyboardState(NULL)[SDL_SCANCODE_SPACE];
#ifdef AUTOPILOT
        float numbers[3], action[1];
        observe(numbers);
        renfort_policy(numbers, action);
        burning = (int) action[0];
#endif
        update(burning);
        paint();
        SDL_RenderPresent(renderer);
        SDL_Delay(game.crashed ? 1000 : 1000 / FRAMES_A_SECOND);
        if (game.crashed) {
            printf("Crashed after %d chimneys.\n", game.score);
            new_game();
        }
    }
    printf("Left after %d chimneys.\n", game.score);
    SDL_Quit();
    return 0;
}
