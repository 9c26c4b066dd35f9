using System.Collections;
using UnityEngine;

public class Motion : Statement {
  public IEnumerator GravityIs981() {
    Rigidbody body = Cube(0, 0, 0).AddComponent<Rigidbody>();
    for (int steps = 0; steps < 50; steps++) yield return Step;
    Expect(body.velocity.y, -9.81f);
  }

  public IEnumerator EachModeOfForceActsInTheNextStep() {
    Rigidbody body = Weightless(0, 0, 0);
    body.mass = 2;
    body.AddForce(100, 0, 0);
    body.AddForce(0, 100, 0, ForceMode.Acceleration);
    body.AddForce(0, 0, 6, ForceMode.Impulse);
    body.AddForce(0, 0, 1, ForceMode.VelocityChange);
    Expect(body.velocity, Vector3.zero);
    yield return Step;
    yield return Step;
    Expect(body.velocity, new Vector3(1, 2, 4));
  }

  public IEnumerator SpinIsHeldToSevenRadiansASecond() {
    Rigidbody body = Weightless(0, 0, 0);
    body.angularVelocity = Vector3.up * 50;
    yield return Step;
    Expect(body.angularVelocity, Vector3.up * 7);
  }

  public IEnumerator ConstraintsAndIsKinematicStopForces() {
    Rigidbody held = Weightless(0, 0, 0), kinematic = Cube(5, 0, 0).AddComponent<Rigidbody>();
    held.constraints = RigidbodyConstraints.FreezePositionY | RigidbodyConstraints.FreezeRotation;
    kinematic.isKinematic = true;
    held.AddForce(1, 1, 0, ForceMode.VelocityChange);
    held.AddTorque(Vector3.one * 100);
    yield return new WaitForSeconds(1);
    Expect(held.position, Vector3.right);
    Expect(held.transform.forward, Vector3.forward);
    Expect(kinematic.position, Vector3.right * 5);
  }

  public IEnumerator ABodyLandsOnAPlaneAndHearsOfItOnce() {
    GameObject ground = GameObject.CreatePrimitive(PrimitiveType.Plane);
    Feeler feeler = Cube(0, 2, 0).AddComponent<Rigidbody>().gameObject.AddComponent<Feeler>();
    yield return new WaitForSeconds(2);
    Expect(feeler.transform.position, Vector3.up / 2);
    ExpectHeard("CollisionEnter");
    Expect(feeler.last.gameObject, ground);
    Expect(feeler.last.contacts[0].normal, Vector3.up);
  }

  public IEnumerator ATriggerStopsNothingAndTellsBothEvenIfDisabled() {
    Cube(2, 0, 0).AddComponent<Feeler>().GetComponent<Collider>().isTrigger = true;
    Rigidbody body = Weightless(0, 0, 0);
    body.gameObject.AddComponent<Feeler>().enabled = false;
    body.velocity = Vector3.right * 4;
    yield return new WaitForSeconds(1);
    ExpectHeard("TriggerEnter TriggerEnter TriggerExit TriggerExit");
    Expect(body.velocity, Vector3.right * 4);
  }

  public IEnumerator ATriggerNeedsARigidbodyAndACollisionOneThatIsNotKinematic() {
    Cube(0, 0, 0).AddComponent<Feeler>().GetComponent<Collider>().isTrigger = true;
    Cube(0.5f, 0, 0);
    Cube(5.5f, 0, 0).AddComponent<Feeler>();
    Weightless(5, 0, 0).isKinematic = true;
    yield return new WaitForSeconds(0.1f);
    ExpectHeard("");
  }

  public IEnumerator WhatIsDeactivatedInATriggerDoesNotLeaveIt() {
    Cube(0, 0, 0).AddComponent<Feeler>().GetComponent<Collider>().isTrigger = true;
    Rigidbody body = Weightless(0.5f, 0, 0);
    yield return new WaitForSeconds(0.1f);
    body.gameObject.SetActive(false);
    yield return new WaitForSeconds(0.1f);
    ExpectHeard("TriggerEnter");
  }

  public IEnumerator LayersCanBeToldToIgnoreEachOther() {
    Rigidbody ghost = Weightless(0, 0, 0);
    (ghost.gameObject.layer, Cube(2, 0, 0).layer) = (8, 9);
    Physics.IgnoreLayerCollision(8, 9);
    ghost.velocity = Vector3.right * 4;
    yield return new WaitForSeconds(1);
    Expect(ghost.position, Vector3.right * 4);
  }

  public IEnumerator ARayFindsTheNearestAndNotWhatItStartsIn() {
    GameObject near = Cube(0, 0, 3), far = Cube(0, 0, 6);
    Cube(0, 0, 0);
    far.layer = 8;
    Expect(Physics.Raycast(Vector3.zero, Vector3.forward, out RaycastHit hit), true);
    Expect(hit.transform, near.transform);
    Expect(hit.distance, 2.5f);
    Expect(hit.normal, Vector3.back);
    Expect(Physics.Raycast(Vector3.zero, Vector3.forward, 2), false);
    Expect(Physics.RaycastAll(Vector3.zero, Vector3.forward, 9, 1 << 8)[0].point, new Vector3(0, 0, 5.5f));
    Expect(Physics.OverlapSphere(new Vector3(0, 0, 4.5f), 1.2f).Length, 2);
    yield break;
  }

  public IEnumerator ACharacterControllerSlidesAlongWhatIsInItsWay() {
    GameObject.CreatePrimitive(PrimitiveType.Plane);
    Cube(2, 1, 0).transform.localScale = new Vector3(1, 2, 10);
    CharacterController walker = new GameObject().AddComponent<CharacterController>();
    walker.transform.position = Vector3.up * 1.5f;
    walker.Move(new Vector3(3, -1, 2));
    Expect(walker.isGrounded, true);
    Expect(walker.transform.position, new Vector3(1, 1, 2));
    yield break;
  }
}
