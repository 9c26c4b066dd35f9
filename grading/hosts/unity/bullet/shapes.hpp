#pragma once

#include <btBulletCollisionCommon.h>

#include <memory>

// A C interface to Bullet, for the stand-in for UnityEngine. engine/Physics/Bullet.cs has the same
// structs, field for field. The units are metres and seconds.
#define FOR_ENGINE extern "C" __attribute__((visibility("default")))

namespace grading::unity {

struct Triple {
  float x = 0;
  float y = 0;
  float z = 0;

  Triple() = default;
  Triple(const btVector3& vector) : x(vector.x()), y(vector.y()), z(vector.z()) {}
  operator btVector3() const { return {x, y, z}; }
};

struct Pose {
  Triple position;
  Triple axis;  // With `w`, a quaternion.
  float w = 1;

  Pose() = default;
  Pose(const btTransform& transform);
  operator btTransform() const { return btTransform({axis.x, axis.y, axis.z, w}, position); }
};

struct Shape {
  enum class Kind : int { box, sphere, capsule, cylinder, point };

  Kind kind = Kind::box;
  Triple half;  // Of its size. A capsule or a cylinder stands along y.
  Pose pose;
};

// Where a ray or a shape meets a collider, or two colliders meet.
struct Hit {
  int collider = 0;
  int other = 0;
  Triple point;
  Triple normal;  // Away from `collider`.
  float distance = 0;
};

std::unique_ptr<btConvexShape> make_shape(const Shape& shape);

// The parts that every world of Bullet's needs.
struct Collisions {
  btDefaultCollisionConfiguration configuration{small_pools()};
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;

  // The usual ones take longer to make than a short run does.
  static btDefaultCollisionConstructionInfo small_pools();
};

}  // namespace grading::unity
