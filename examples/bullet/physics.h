// The game's side: a Bullet world with a road, walls and raycast vehicles. Y is up.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <memory>
#include <vector>

constexpr float STEP = 1.0f / 60; // s

// The user index of a body of the scenery.
enum Material {
    ASPHALT,
    GRASS,
    CONCRETE
};

class World {
  public:
    World() {
        dynamics.setGravity({0, -9.81f, 0});
    }
    ~World() {
        for (auto &body : scenery)
            dynamics.removeRigidBody(body.get());
    }

    // A strip of ground between two rows of points, with a wall along each.
    void build(const std::vector<btVector3> &left, const std::vector<btVector3> &right) {
        for (size_t i = 0; i < left.size(); i++) {
            size_t next = (i + 1) % left.size();
            ground.addTriangle(left[i], right[i], right[next]);
            ground.addTriangle(left[i], right[next], left[next]);
            add_wall(left[i], left[next]);
            add_wall(right[i], right[next]);
        }
        add_mesh(ground, ASPHALT);
    }

    // The triangles must outlive the world.
    void add_mesh(btTriangleMesh &triangles, Material material) {
        add(std::make_unique<btBvhTriangleMeshShape>(&triangles, true), btTransform::getIdentity(), material);
    }

    // Whether a body presses on a wall or on another car.
    bool touching(const btCollisionObject *body) {
        for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
            const btPersistentManifold *pair = dispatcher.getManifoldByIndexInternal(i);
            const btCollisionObject *a = pair->getBody0(), *b = pair->getBody1();
            if ((a != body && b != body) || is_ground(a) || is_ground(b))
                continue;
            for (int point = 0; point < pair->getNumContacts(); point++)
                if (pair->getContactPoint(point).getAppliedImpulse() > 0)
                    return true;
        }
        return false;
    }

  private:
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btTriangleMesh ground;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> scenery;

    static bool is_ground(const btCollisionObject *body) {
        return body->getUserIndex() == ASPHALT || body->getUserIndex() == GRASS;
    }

    void add(std::unique_ptr<btCollisionShape> shape, const btTransform &pose, Material material) {
        scenery.push_back(std::make_unique<btRigidBody>(0.0f, nullptr, shape.get()));
        scenery.back()->setWorldTransform(pose);
        scenery.back()->setUserIndex(material);
        scenery.back()->setFriction(0.1f);
        dynamics.addRigidBody(scenery.back().get());
        shapes.push_back(std::move(shape));
    }

    void add_wall(const btVector3 &from, const btVector3 &to) {
        btVector3 along = to - from;
        add(std::make_unique<btBoxShape>(btVector3(0.2f, 1.5f, along.length() / 2)),
            btTransform(btQuaternion({0, 1, 0}, std::atan2(along.x(), along.z())), (from + to) / 2),
            CONCRETE);
    }

  public:
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

// A rear-driven car. Its nose points along its own +z, so its +x is to its left.
class Car {
  public:
    static constexpr float LENGTH = 3.6f, WIDTH = 1.7f; // m
    static constexpr float TOP_SPEED = 38;              // m/s

    explicit Car(World &home) : world(home), raycaster(&home.dynamics) {
        btVector3 inertia;
        shape.calculateLocalInertia(MASS, inertia);
        body.setMassProps(MASS, inertia);
        body.setActivationState(DISABLE_DEACTIVATION);
        tuning.m_suspensionStiffness = 40;
        tuning.m_suspensionCompression = 4;
        tuning.m_suspensionDamping = 5;
        tuning.m_maxSuspensionForce = 20000;
        vehicle.setCoordinateSystem(0, 1, 2);
        for (int i = 0; i < 4; i++) {
            bool front = i < 2;
            btVector3 hub(i % 2 ? -0.8f : 0.8f, 0, (front ? WHEELBASE : -WHEELBASE) / 2);
            btWheelInfo &wheel = vehicle.addWheel(hub, {0, -1, 0}, {-1, 0, 0}, 0.35f, 0.3f, tuning, front);
            wheel.m_frictionSlip = front ? 1.2f : 1.5f; // it runs wide before it spins
            wheel.m_rollInfluence = 0.1f;
        }
        world.dynamics.addRigidBody(&body);
        world.dynamics.addAction(&vehicle);
    }
    ~Car() {
        world.dynamics.removeAction(&vehicle);
        world.dynamics.removeRigidBody(&body);
    }

    // At rest, with its wheels on the ground at `position`.
    void place(const btVector3 &position, const btVector3 &forward, const btVector3 &up) {
        btMatrix3x3 basis = btMatrix3x3(up.cross(forward), up, forward).transpose();
        body.setCenterOfMassTransform(btTransform(basis, position + up * RIDE_HEIGHT));
        body.setLinearVelocity({0, 0, 0});
        body.setAngularVelocity({0, 0, 0});
        vehicle.resetSuspension();
    }

    // What a player's pad would give: `steer` is 1 to the right, and `throttle` negative in reverse.
    void drive(float steer, float throttle, float brake) {
        float speed = velocity().length();
        float lock = FULL_LOCK / (1 + speed / LOCK_HALVES_AT);
        float push = speed < TOP_SPEED && brake == 0 ? throttle * ENGINE : 0;
        for (int i = 0; i < 4; i++) {
            vehicle.setSteeringValue(i < 2 ? -steer * lock : 0, i);
            vehicle.applyEngineForce(i < 2 ? 0 : push / 2, i);
            vehicle.setBrake(brake * BRAKES / 4 * STEP, i); // Bullet takes an impulse here
        }
    }

    btVector3 position() const {
        return body.getCenterOfMassPosition();
    }
    btVector3 forward() const {
        return vehicle.getForwardVector();
    }
    btVector3 velocity() const {
        return body.getLinearVelocity();
    }
    bool touching() const {
        return world.touching(&body);
    }
    bool airborne() const {
        for (int i = 0; i < 4; i++)
            if (vehicle.getWheelInfo(i).m_raycastInfo.m_isInContact)
                return false;
        return true;
    }

  private:
    static constexpr float MASS = 900;                   // kg
    static constexpr float WHEELBASE = 2.4f;             // m
    static constexpr float RIDE_HEIGHT = 0.6f;           // m
    static constexpr float ENGINE = 4500, BRAKES = 9000; // N
    static constexpr float FULL_LOCK = 0.55f;            // radians, at rest
    static constexpr float LOCK_HALVES_AT = 12;          // m/s

    World &world;
    btBoxShape shape{{WIDTH / 2, 0.3f, LENGTH / 2}};
    btRigidBody body{MASS, nullptr, &shape};
    btRaycastVehicle::btVehicleTuning tuning;
    btDefaultVehicleRaycaster raycaster;
    btRaycastVehicle vehicle{tuning, &body, &raycaster};
};
