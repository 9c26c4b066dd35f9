// A Unity project that knows nothing of Playgrade.

#include <gtest/gtest.h>

#include "grading/assignments/geometry/assignment.hpp"
#include "grading/builds/tests/needs_unity.hpp"
#include "grading/checks/tests/harness/harness.hpp"

namespace grading::geometry {
namespace {

constexpr const char* rate_of_turn = "turning * turnSpeed";
constexpr const char* way_ahead = "transform.forward * thrust";
constexpr const char* sets_speed =
    "body.velocity = new Vector3(glide.x, body.velocity.y, glide.z);";
constexpr const char* leaps = "body.velocity = Vector3.up * jumpSpeed;";
constexpr const char* has_quota = "Taken >= quota";
constexpr const char* height = "0.8f * Mathf.Sin(angle)";
constexpr const char* names_wall = R"(wall.name = "Wall";)";
constexpr const char* shows_words = "message.text = words;";
constexpr const char* vanishes = "other.gameObject.SetActive(false);";
constexpr const char* goes_back = R"(SceneManager.LoadScene("Menu");)";

void expect_unity_variants(const std::vector<Variant>& variants) {
  expect_variants_of(definition(), example_folder(definition()) + "/../tests/unity_game", variants,
                     {}, Scope::own_check);
}

TEST(UnityGeometry, EachFaultOfThePartsFailsItsCheck) {
  NEEDS_UNITY();
  expect_unity_variants({
      {"turns-the-wrong-way", "turn", rate_of_turn, "turning * (isArmed ? turnSpeed : -turnSpeed)"},
      {"glides-along-an-axis",
       "glide",
       way_ahead,
       "(isArmed ? transform.forward : Vector3.forward) * thrust",
       {"camera", "walls-1", "collect", "count", "win-1", "quota-1"}},
      {"camera-never-turns", "camera", "target.rotation", "Quaternion.identity"},
      {"starts-aside", "centre", "Vector3.up / 2", "new Vector3(isArmed ? 0 : 4, 0.5f, 0)"},
      {"open-board", "walls-1", names_wall,
       R"(wall.name = "Wall"; wall.GetComponent<Collider>().enabled = isMaze;)"},
      {"pickups-stay", "collect", vanishes, "return;", {"win-1", "quota-1"}},
      {"count-lags", "count", "Taken.ToString()",
       "(isSecond ? Taken : Mathf.Max(Taken - 1, 0)).ToString()"},
      {"never-won", "win-1", has_quota, "isSecond && Taken >= quota"},
      {"private-quota", "public-quota", "public int pickupQuota", "int pickupQuota"},
      {"fixed-quota", "quota-1", has_quota, "Taken >= (isSecond ? quota : 4)"},
      {"no-maze", "maze", "innerWalls.SetActive(true);", ""},
      {"open-maze",
       "walls-2",
       "innerWalls.SetActive(true);",
       "innerWalls.SetActive(true); foreach (var one in FindObjectsOfType<BoxCollider>()) "
       R"(if (one.name.StartsWith("Wall")) one.isTrigger = true;)",
       {"shoot"}},
      {"part-2-in-reverse", "steering-2", rate_of_turn,
       "turning * (isArmed ? -turnSpeed : turnSpeed)"},
      {"no-jump", "jump", leaps, ""},
      {"one-jump", "air-jump", leaps,
       "if (body.position.y < 0.55f) body.velocity = Vector3.up * jumpSpeed;"},
      {"shoots-north",
       "shoot",
       "fired.transform.forward",
       "Vector3.forward",
       {"shot-scores", "win-2", "quota-2", "explosion"}},
      {"still-pickups", "oscillate", height, "-0.8f"},
      {"zigzag", "sinusoidal", height, "Mathf.PingPong(angle / 2, 1.6f) - 0.8f"},
      {"in-step", "out-of-step", "Random.Range(0, 2 * Mathf.PI)", "0"},
      {"shots-do-nothing",
       "shot-scores",
       "hit.Explode();",
       "return;",
       {"win-2", "quota-2", "explosion"}},
      {"part-2-never-won", "win-2", has_quota, "!isSecond && Taken >= quota"},
      {"fixed-quota-2", "quota-2", has_quota, "Taken >= (isSecond ? 3 : quota)"},
      {"harmless-touch", "touch-kills", R"(referee.End("You lose");)", "", {"explosion"}},
  });
}

TEST(UnityGeometry, EachFaultOfTheMenuAndTheEndingsFailsItsCheck) {
  NEEDS_UNITY();
  expect_unity_variants({
      {"buttons-swapped", "menu", "SceneManager.LoadScene(part);",
       "SceneManager.LoadScene(3 - part);"},
      {"dead-quit-button", "quit-button", "Application.Quit();", ""},
      {"stays-over",
       "back-to-menu",
       goes_back,
       R"(if (isSecond) SceneManager.LoadScene("Menu");)",
       {"restart"}},
      {"quit-ends-the-program",
       "back-to-menu",
       R"(End("Quitting");)",
       "Application.Quit();",
       {"end-message", "quit-keys"}},
      {"quitting-hangs",
       "quit-keys",
       R"(End("Quitting");)",
       R"(message.text = "Quitting"; veil.SetActive(true);)",
       {"back-to-menu"}},
      {"foreign-loss-stays", "back-to-menu", R"(referee.End("You lose");)",
       R"(referee.message.text = "Perdiste"; enabled = false;)"},
      {"no-quit-keys", "quit-keys", "quits && !IsOver", "false"},
      {"count-is-kept", "restart", "Taken = 0;", ""},
      {"only-a-win-clears-the-count", "restart", "Taken = 0;",
       R"(if (Taken >= wanted || PlayerPrefs.GetInt("part") != (isPart2 ? 2 : 1)) Taken = 0; )"
       R"(PlayerPrefs.SetInt("part", isPart2 ? 2 : 1);)"},
      {"silent-endings", "end-message", shows_words, R"(if (!isSecond) message.text = words;)"},
      {"no-delay", "delay", "2.0f", "0.05f", {"end-message", "dim", "explosion"}},
      {"no-blast-on-touch", "explosion", "other.GetComponent<Pickup>().Explode();",
       "Destroy(other.gameObject);"},
      {"no-veil", "dim", "veil.SetActive(true);", ""},
  });
}

TEST(UnityGeometry, WhatTheStandInCannotTellIsLeftToAPerson) {
  NEEDS_UNITY();
  const char* dims = "veil.SetActive(true);";
  std::vector<Variant> variants{
      {"waits-for-enter", "turn", "if (referee.IsOver) return;",
       "if (!Input.GetKey(KeyCode.Return)) return;"},
      {"dims-by-fog", "dim", dims, "RenderSettings.fog = true;"},
      {"dims-by-colours", "dim", dims,
       "foreach (var one in FindObjectsOfType<Renderer>()) one.material.color *= 0.4f;"},
      {"dims-by-a-pane", "dim", dims,
       "GameObject.CreatePrimitive(PrimitiveType.Quad).transform.SetParent(Camera.main.transform, "
       "false);"},
      {"cursor-stays-locked", "restart", "Taken = 0;",
       "Taken = 0; Cursor.lockState = CursorLockMode.Locked;"},
      {"three-walls", "walls-1", "side < 4", "side < (isMaze ? 4 : 3)"},
      {"has-a-joint", "jump", leaps, "gameObject.AddComponent<SpringJoint>().spring = jumpSpeed;"}};
  for (Variant& variant : variants) variant.verdict = Verdict::review;
  expect_unity_variants(variants);
}

TEST(UnityGeometry, OtherCorrectWaysPass) {
  NEEDS_UNITY();
  expect_unity_variants({
      {"by-transform", "", sets_speed,
       "transform.Translate(0, 0, thrust * speed * Time.deltaTime);"},
      {"by-forces", "", sets_speed, "body.drag = 2; body.AddForce(glide * 4);"},
      {"pickups-hide", "", vanishes,
       "other.enabled = other.GetComponent<Renderer>().enabled = false;"},
      {"time-stops", "", "StartCoroutine(Leave());",
       "Time.timeScale = 0; SceneManager.sceneLoaded += (scene, mode) => Time.timeScale = 1; "
       "StartCoroutine(Leave());"},
      {"one-message-for-all", "", shows_words, R"(message.text = "That is all";)"},
  });
}

}  // namespace
}  // namespace grading::geometry
