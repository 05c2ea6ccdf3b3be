// A level made of triangle meshes: a figure of eight that passes over itself, 10 to 16 m wide, with banked
// bends. Each side has a stretch of wall, one of grass, and one of sheer drop. A place is given in laps.
#pragma once

#include "physics.h"

class Level {
  public:
    enum Roadside {
        WALL,
        GRASS_THEN_WALL,
        DROP
    };

    Level() {
        for (int i = 0; i < RUNGS; i++) {
            const float from = float(i) / RUNGS, to = float(i + 1) / RUNGS;
            add_quad(road, edge(from, 1), edge(to, 1), edge(to, -1), edge(from, -1));
            add_roadside(from, to, 1);
            add_roadside(from, to, -1);
        }
        add_quad(road, {-300, -15, -200}, {-300, -15, 200}, {300, -15, 200}, {300, -15, -200}); // a car park
    }

    void add_to(World &world) {
        world.add_mesh(road, ASPHALT);
        world.add_mesh(grass, GRASS);
        world.add_mesh(walls, CONCRETE);
    }

    // `left` is in metres from the middle of the road.
    static btVector3 point(float laps, float left) {
        float angle = SIMD_2_PI * laps + 0.35f;
        btVector3 centre(170 * std::sin(angle), 3 * std::cos(angle), -80 * std::sin(2 * angle));
        btVector3 level = btVector3(-160 * std::cos(2 * angle), 0, -170 * std::cos(angle)).normalized();
        float bank = BANK * std::sin(angle) * std::fabs(std::sin(angle));
        return centre + (level * std::cos(bank) + btVector3(0, std::sin(bank), 0)) * left;
    }

    // `side` is 1 for the left and -1 for the right.
    static btVector3 edge(float laps, float side, float beyond = 0) {
        return point(laps, side * (6.5f + 1.5f * std::sin(5 * SIMD_2_PI * laps) + beyond));
    }

    static Roadside roadside(float laps, float side) {
        return Roadside((int(3 * laps) + (side > 0)) % 3);
    }

  private:
    static constexpr int RUNGS = 500;
    static constexpr float BANK = 0.2f; // radians, at the steepest
    static constexpr float VERGE = 4;   // m of grass

    btTriangleMesh road, grass, walls;

    static void add_quad(btTriangleMesh &mesh, const btVector3 &a, const btVector3 &b, const btVector3 &c,
                         const btVector3 &d) {
        mesh.addTriangle(a, b, c);
        mesh.addTriangle(a, c, d);
    }

    void add_roadside(float from, float to, float side) {
        Roadside kind = roadside((from + to) / 2, side);
        float verge = kind == GRASS_THEN_WALL ? VERGE : 0;
        btVector3 a = edge(from, side, verge), b = edge(to, side, verge), height(0, 1.2f, 0);
        if (kind == GRASS_THEN_WALL)
            add_quad(grass, edge(from, side), edge(to, side), b, a);
        if (kind != DROP)
            add_quad(walls, a, b, b + height, a + height);
    }
};
